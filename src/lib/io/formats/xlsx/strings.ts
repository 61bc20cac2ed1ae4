import { fail } from '$lib/core/error';
import { MemoryMeter } from '$lib/table/budget';
import { Dictionary } from '$lib/table/dictionary';
import type { ReadContext } from '../bytes';
import type { ZipEntry } from '../zip';
import { parseWholePart, type PartListener } from './part';

/** Gives the text that a cell refers to by its number. */
export type SharedStrings = (number: number) => string;

/** So many texts are joined into one string, which takes far less memory than they do apart. */
const BLOCK_SIZE = 1024;

/** Any cell may refer to any of them, so all are kept. They count against the memory budget. */
export async function readSharedStrings(part: ZipEntry | undefined, context: ReadContext): Promise<SharedStrings> {
  const meter = new MemoryMeter();
  const blocks: Dictionary[] = [];
  const texts: string[] = [];
  const closeBlock = (): void => {
    blocks.push(Dictionary.of(texts.splice(0)));
    meter.add(blocks.at(-1)!.byteLength);
  };
  const item = new RichText();
  const listener: PartListener = {
    open: (name) => item.open(name),
    text: (text) => item.text(text),
    close(name) {
      if (name !== 'si') item.close(name);
      else if (texts.push(item.take()) === BLOCK_SIZE) closeBlock();
    }
  };
  if (part) await parseWholePart(part, listener, context);
  const count = blocks.length * BLOCK_SIZE + texts.length;
  closeBlock();
  return (number) =>
    Number.isInteger(number) && number >= 0 && number < count
      ? blocks[Math.floor(number / BLOCK_SIZE)].get(number % BLOCK_SIZE)
      : fail('xlsx.damaged');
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
