import type { Dictionary } from './message';

export const forms = {
  'forms.choice': ['Form', 'Форма']
} as const satisfies Dictionary;
