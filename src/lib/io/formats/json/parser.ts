import { Tokenizer, TokenizerError, TokenType } from '@streamparser/json';
import type { JsonKind } from './node';

export interface JsonHandler {
  /** `offset` is where the key starts. */
  key(name: string, offset: number): void;
  /** A plain value, or the start of an object or an array. */
  value(kind: JsonKind, text: string): void;
  close(): void;
}

/** The text is no JSON from this offset on. Offsets count the text's bytes in UTF-8. */
export class JsonMistake extends Error {
  constructor(readonly offset: number) {
    super();
  }
}

/** Gives a number as its source text. */
class ExactTokenizer extends Tokenizer {
  constructor() {
    super();
    // Its own decoder takes U+FEFF inside a string for a byte-order mark, and drops it.
    this['bufferedString'].decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  }

  protected override parseNumber(text: string): number {
    return text as unknown as number;
  }
}

type Expected = 'value' | 'firstItem' | 'key' | 'firstKey' | 'colon' | 'comma' | 'end';

/**
 * Parses one JSON value piece by piece. `end` tells whether the value was complete. With `lines`, the text is a series of
 * objects or arrays, which the handler hears as the items of one array.
 */
export function jsonParser(
  handler: JsonHandler,
  { lines = false } = {}
): { write(text: string): void; end(): boolean } {
  const tokenizer = new ExactTokenizer();
  /** For each open value, whether it is an object. */
  const inObject: boolean[] = [];
  let expected: Expected = 'value';

  function value(kind: JsonKind, text: string): boolean {
    const startsLine = lines && expected === 'end' && (kind === 'object' || kind === 'array');
    if (expected !== 'value' && expected !== 'firstItem' && !startsLine) return false;
    handler.value(kind, text);
    if (kind === 'object' || kind === 'array') inObject.push(kind === 'object');
    expected = kind === 'object' ? 'firstKey' : kind === 'array' ? 'firstItem' : afterValue();
    return true;
  }

  function close(isObject: boolean): boolean {
    if (expected !== 'comma' && expected !== (isObject ? 'firstKey' : 'firstItem')) return false;
    if (inObject.pop() !== isObject) return false;
    handler.close();
    expected = afterValue();
    return true;
  }

  function pass(wanted: Expected, next: Expected): boolean {
    if (expected !== wanted) return false;
    expected = next;
    return true;
  }

  const afterValue = (): Expected => (inObject.length > 0 ? 'comma' : 'end');

  function accepts(token: TokenType, text: string, offset: number): boolean {
    switch (token) {
      case TokenType.STRING:
        if (expected !== 'key' && expected !== 'firstKey') return value('text', text);
        handler.key(text, offset);
        return pass(expected, 'colon');
      case TokenType.COLON:
        return pass('colon', 'value');
      case TokenType.COMMA:
        return pass('comma', inObject[inObject.length - 1] ? 'key' : 'value');
      case TokenType.NUMBER:
        return value('number', text);
      case TokenType.LEFT_BRACE:
        return value('object', '');
      case TokenType.LEFT_BRACKET:
        return value('array', '');
      case TokenType.RIGHT_BRACE:
      case TokenType.RIGHT_BRACKET:
        return close(token === TokenType.RIGHT_BRACE);
      case TokenType.NULL:
        return value('null', '');
      default:
        return value('text', String(token === TokenType.TRUE));
    }
  }

  if (lines) handler.value('array', '');
  let cutOff = false;
  tokenizer.onToken = ({ token, value: text, offset }) => {
    if (!accepts(token, text as string, offset)) throw new JsonMistake(offset);
  };
  tokenizer.onError = (error) => {
    if (!(error instanceof TokenizerError)) throw error;
    const offset = /absolute position "(\d+)"/.exec(error.message)?.[1];
    if (offset) throw new JsonMistake(Number(offset));
    cutOff = true;
  };
  return {
    write: (text) => tokenizer.write(text),
    end() {
      tokenizer.end();
      if (cutOff || expected !== 'end') return false;
      if (lines) handler.close();
      return true;
    }
  };
}
