/** A piece of a table cell's `text`: words, `{{field}}`, or `{{loaded TABLE}}`. */
export type SentencePart = { words: string } | { field: string } | { loaded: string };

export function sentenceParts(text: string): SentencePart[] {
  return text.split(/\{\{([^{}]+)\}\}/).map((piece, index) => {
    if (index % 2 === 0) return { words: piece };
    const table = /^\s*loaded\s+(\S+)\s*$/.exec(piece)?.[1];
    return table ? { loaded: table } : { field: piece.trim() };
  });
}
