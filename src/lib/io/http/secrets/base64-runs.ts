/** Digits, or one that JSON, XML or a URL has escaped. */
const DIGITS = /([A-Za-z\d+/_-]+)|\\(\/)|(?:\\u00|%|&#x0*)(2[BF]);?|&#0*(4[37]);/iy;
const LINE_BREAK = /(?:[\r\n]|\\[rn]|&#(?:1[03]|x0*[AD]);|%0[AD]){1,4}[ \t]*/iy;

/** The widths to which encoders wrap. After a line of any other, a break ends the run, as it ends a row of CSV. */
const WRAP_WIDTHS = new Set([60, 64, 72, 76]);

export interface Base64Run {
  /** Where its digits stand in the text. */
  spans: [start: number, end: number][];
  /** Unescaped, in the standard alphabet, and without padding. */
  digits: string;
}

/** The stretches of Base64 in a text that begin as `beginning` says. */
export function* base64Runs(text: string, beginning: RegExp): Generator<Base64Run> {
  const starts = new RegExp(beginning, 'g');
  for (let start; (start = starts.exec(text));) {
    const run: Base64Run = { spans: [], digits: '' };
    let [at, width] = [start.index, 0];
    for (;;) {
      DIGITS.lastIndex = LINE_BREAK.lastIndex = at;
      const [, plain, slash, hex, decimal] = DIGITS.exec(text) ?? [];
      const code = hex ? parseInt(hex, 16) : Number(decimal);
      const digits = plain ?? slash ?? (code ? String.fromCharCode(code) : undefined);
      if (digits) {
        run.spans.push([at, (at = DIGITS.lastIndex)]);
        run.digits += digits;
        width += digits.length;
      } else if (WRAP_WIDTHS.has(width) && LINE_BREAK.test(text)) [at, width] = [LINE_BREAK.lastIndex, 0];
      else break;
    }
    starts.lastIndex = at;
    yield { ...run, digits: run.digits.replaceAll('-', '+').replaceAll('_', '/') };
  }
}
