import { previewText, type Content } from '../content';

/** The standard's `Windows` and `DOS`, and what some banks write under either name. */
const ENCODINGS = ['utf-8', 'windows-1251', 'ibm866'];

/** The line that names the encoding is often wrong, but the keys can only be read in the right one. */
export function statementEncoding({ bytes, encoding }: Content): string | undefined {
  const hasKeys = (label: string): boolean =>
    /^(ВерсияФормата|Кодировка|Секция)/m.test(previewText(bytes, 2000, label));
  return [...(encoding ? [encoding] : []), ...ENCODINGS].find(hasKeys) ?? encoding;
}
