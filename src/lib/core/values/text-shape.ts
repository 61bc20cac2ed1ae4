/**
 * Texts of one shape suit the same types. A shape is a hash in which all digits are alike, but for a leading zero, an
 * exponent's, and whether a time is midnight.
 */
export function textShape(text: string): number {
  let hash = (text[0] === '0' ? 1 : 0) + (text.includes(':') && hasTimeOfDay(text) ? 2 : 0);
  let inExponent = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isDigit = code >= 0x30 && code <= 0x39;
    if (!isDigit && code !== 0x2b) inExponent = (code | 0x20) === 0x65;
    hash = Math.imul((hash + 0x9e37) ^ (isDigit && !inExponent ? 0x39 : code), 0x01000193);
  }
  return hash;
}

/** Services write a plain day as its midnight. */
export function hasTimeOfDay(text: string): boolean {
  return /[1-9]/.test(/[T ](\d\d?:\d\d(:\d\d)?)/.exec(text)?.[1] ?? '');
}
