import type { Icon } from './icon';

export interface MenuItem {
  label: string;
  icon?: Icon;
  /** Shown at the right: a shortcut, say. */
  hint?: string;
  danger?: boolean;
  disabled?: boolean;
  run(): unknown;
}
