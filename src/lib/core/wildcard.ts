/** Whether a name is a pattern. No file on Windows and no sheet can have these characters in its name. */
export const hasWildcard = (name: string): boolean => /[*?]/.test(name);

/** `*` stands for any characters, and `?` for one. Letter case is ignored. */
export function matchesWildcard(pattern: string, name: string): boolean {
  const [wanted, given] = [pattern, name].map((text) => [...text.normalize().toLowerCase()]);
  // Only the last star is ever widened. A regular expression would take exponential time with many of them.
  let [at, star, widened] = [0, -1, 0];
  for (let index = 0; index < given.length;) {
    if (wanted[at] === '*') [star, widened] = [at++, index];
    else if (wanted[at] === '?' || wanted[at] === given[index]) [at, index] = [at + 1, index + 1];
    else if (star < 0) return false;
    else [at, index] = [star + 1, ++widened];
  }
  return wanted.slice(at).every((character) => character === '*');
}
