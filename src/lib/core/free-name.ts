/** `stem`, or that with the first number that makes it free. */
export function freeName(
  stem: string,
  taken: Iterable<string>,
  numbered = (number: number): string => `_${number}`
): string {
  const used = new Set(taken);
  let name = stem;
  for (let number = 2; used.has(name); number++) name = stem + numbered(number);
  return name;
}
