import type { Command } from '../common/commands.svelte';

/** The commands that have all the typed words: first those of just that name, then those whose name begins so. */
export function findCommands(commands: Command[], typed: string): Command[] {
  const wanted = typed.trim().toLowerCase().split(/\s+/);
  const whole = wanted.join(' ');
  const rank = ({ label, name = label }: Command): number =>
    name.toLowerCase() === whole ? 0 : name.toLowerCase().startsWith(whole) ? 1 : 2;
  return commands
    .filter(({ disabled, keysOnly }) => !disabled && !keysOnly)
    .filter(({ label }) => wanted.every((word) => label.toLowerCase().includes(word)))
    .sort((a, b) => rank(a) - rank(b));
}
