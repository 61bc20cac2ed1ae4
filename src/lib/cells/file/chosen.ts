/** A file as a person chose it, before it is opened. */
export interface ChosenFile {
  /** With its folders, where it came in one: `2025/january.xlsx`. */
  name: string;
  /** Where it is, for telling apart the files of several places. */
  folder?: string;
  blob: Blob;
}

export const MAX_FILES = 5000;

/** What programs leave beside a person's files: hidden files and folders, locks, and the system's own. */
export function isSystemFile(path: string): boolean {
  return /(^|\/)(\.(?!\.?\/)|~\$|(__macosx|\$recycle\.bin|thumbs\.db|desktop\.ini)(\/|$))/i.test(path);
}

/** Short for any number of names. */
export function nameList(names: readonly string[]): string {
  return names.length > 3 ? `${names[0]} … ${names.at(-1)} (${names.length})` : names.join(', ');
}

let collator: Intl.Collator | undefined;

/** The order of reading: as a file manager sorts, with 2 before 10, and the same in every language. */
export function compareNames(a: string, b: string): number {
  collator ??= new Intl.Collator('en', { numeric: true });
  return collator.compare(a, b) || Number(a > b) - Number(a < b);
}
