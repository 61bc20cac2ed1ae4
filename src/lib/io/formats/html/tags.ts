import { Tokenizer } from 'htmlparser2';
import { checkLoadedSize } from '../bytes';
import type { Attributes } from '../attributes';

/** Names are in lower case, and references are decoded. */
export interface TagListener {
  start(name: string, attributes: Attributes): void;
  end(name: string): void;
  text(text: string): void;
}

/**
 * Gives a page's tags as they are written, piece by piece. htmlparser2's own parser would nest them as well, but not as
 * a browser does in a table: it lets a stray `</div>` end the table, and an unclosed `<b>` join two cells.
 */
export function tagReader(listener: TagListener): { write(text: string): void; end(): void } {
  /** The text from `offset` on. All that stands before `used` has been heard. */
  let [buffer, offset, used] = ['', 0, 0];
  let [tag, attribute, value] = ['', '', ''];
  let attributes: Attributes = {};
  const take = (start: number, end: number): string => buffer.slice(start - offset, (used = end) - offset);
  const pass = (_: number, end: number): void => void (used = end);
  const startTag = (): void => listener.start(tag, attributes);
  const tokenizer = new Tokenizer(
    {},
    {
      onopentagname(start, end) {
        tag = take(start, end).toLowerCase();
        attributes = {};
      },
      onattribname: (start, end) => void (attribute = take(start, end).toLowerCase()),
      onattribdata: (start, end) => checkLoadedSize((value += take(start, end)).length),
      onattribentity: (code) => void (value += String.fromCodePoint(code)),
      onattribend() {
        attributes[attribute] ??= value;
        value = '';
      },
      onopentagend: startTag,
      onselfclosingtag: startTag,
      onclosetag: (start, end) => listener.end(take(start, end).toLowerCase()),
      ontext: (start, end) => listener.text(take(start, end)),
      ontextentity: (code) => listener.text(String.fromCodePoint(code)),
      oncomment: pass,
      oncdata: pass,
      ondeclaration: pass,
      onprocessinginstruction: pass,
      onend: () => {}
    }
  );
  return {
    write(text) {
      buffer = buffer.slice(used - offset) + text;
      offset = used;
      checkLoadedSize(buffer.length);
      tokenizer.write(text);
    },
    end: () => tokenizer.end()
  };
}
