/** A quoted text, an escaped character, a tag in brackets, padding, or any one character of a number format. */
const TOKEN = /"[^"]*"|\\.|\[[^\]]*\]|[_*].|[^]/g;

/** Writes the digits of a whole number, or gives undefined where the format shows them as an amount. */
export type CodeFormat = (digits: string) => string | undefined;

interface Section {
  /** From a condition such as `[<=99999]`: the greatest number that the section is for. */
  upTo?: number;
  /** The texts before, between and after the places for digits. */
  texts: string[];
  places: string[];
  isCode: boolean;
}

/** The format, if it makes a code of a number: it adds leading zeros (`000`), or marks between the digits (`##-##`). */
export function codeFormat(format: string): CodeFormat | undefined {
  const sections = sectionsOf(format);
  if (!sections.some(({ isCode }) => isCode)) return undefined;
  return (digits) => {
    const section = sections.find(({ upTo = Infinity }) => Number(digits) <= upTo);
    if (!section?.isCode) return undefined;
    const { texts, places } = section;
    const shown = places.map((place, at) => {
      const end = Math.max(0, digits.length - (places.length - 1 - at));
      // The first place takes all the digits that the others leave.
      return texts[at] + (digits.slice(at === 0 ? 0 : Math.max(0, end - 1), end) || (place === '0' ? '0' : ''));
    });
    return (shown.join('') + texts.at(-1)).trim();
  };
}

function sectionsOf(format: string): Section[] {
  const lists: string[][] = [[]];
  for (const token of format.match(TOKEN) ?? []) {
    if (token === ';') lists.push([]);
    else lists.at(-1)!.push(token);
  }
  return lists.map((tokens) => {
    const section: Section = { texts: [''], places: [], isCode: false };
    for (const token of tokens) {
      const [, orEqual, limit] = /^\[<(=?)(\d+)\]$/.exec(token) ?? [];
      if (limit) section.upTo = Number(limit) - (orEqual ? 0 : 1);
      else if (token === '0' || token === '#') {
        section.places.push(token);
        section.texts.push('');
      } else if (!/^[[_*]/.test(token)) section.texts[section.places.length] += token.replace(/^\\|^"|"$/g, '');
    }
    const isAmount = tokens.some((token) => /^[.,%?/e]$/i.test(token));
    const pads = section.places.filter((place) => place === '0').length > 1;
    return { ...section, isCode: !isAmount && (pads || section.texts.slice(1, -1).join('').trim() !== '') };
  });
}
