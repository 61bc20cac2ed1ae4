import { fail } from '$lib/core/error';
import { MemoryMeter } from '$lib/table/budget';
import { DictionaryBuilder } from '$lib/table/dictionary';
import type { ReadContext } from '../bytes';
import type { ZipEntry } from '../zip';
import { parseWholePart, type PartListener } from './part';

/** Gives the text that a cell refers to by its number. */
export type SharedStrings = (number: number) => string;

/** Any cell may refer to any of them, so all are kept, in a dictionary that counts against the memory budget. */
export async function readSharedStrings(part: ZipEntry | undefined, context: ReadContext): Promise<SharedStrings> {
  const meter = new MemoryMeter();
  const texts = new DictionaryBuilder(meter);
  const codes: number[] = [];
  const item = new RichText();
  const listener: PartListener = {
    open: (name) => item.open(name),
    text: (text) => item.text(text),
    close(name) {
      if (name !== 'si') return item.close(name);
      meter.add(Float64Array.BYTES_PER_ELEMENT);
      codes.push(texts.codeOf(item.take()));
    }
  };
  if (part) await parseWholePart(part, listener, context);
  const dictionary = texts.finish();
  return lookUp(codes, dictionary.get.bind(dictionary));
}

/** A function of its own, so that the result does not keep the builder's hash table alive. */
function lookUp(codes: readonly number[], textOf: (code: number) => string): SharedStrings {
  return (number) => textOf(codes[number] ?? fail('xlsx.damaged'));
}

/** Gathers plain text, or the runs of formatted text, without their phonetic guides. */
export class RichText implements PartListener {
  #gathered = '';
  #inText = false;
  #inGuide = false;

  open(name: string): void {
    if (name === 't') this.#inText = !this.#inGuide;
    else if (name === 'rPh') this.#inGuide = true;
  }

  text(text: string): void {
    if (this.#inText) this.#gathered += text;
  }

  close(name: string): void {
    if (name === 't') this.#inText = false;
    else if (name === 'rPh') this.#inGuide = false;
  }

  /** The text so far, after which it starts anew. */
  take(): string {
    const text = this.#gathered;
    this.#gathered = '';
    return unescaped(text);
  }
}

export function unescaped(text: string): string {
  if (!/_x|\r/i.test(text)) return text.trim();
  const plain = text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  return plain.replace(/\r\n?/g, '\n').trim();
}
