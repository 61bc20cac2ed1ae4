import { describe, expect, it } from 'vitest';
import { CHUNK_BYTES, chunksOf, FileBytes, readRange, UNATTENDED } from '$lib/io/formats/bytes';
import { textChunks, type Content } from '$lib/io/formats/content';

async function textOf(content: Content, whole = false): Promise<string> {
  let text = '';
  for await (const chunk of textChunks(content, UNATTENDED, { whole })) text += chunk;
  return text;
}

describe('content in chunks', () => {
  const text = 'я€😀'.repeat(150_000);

  it('decodes characters that span chunks, as often as it is asked', async () => {
    const bytes = await FileBytes.open('a.txt', new Blob([text]));
    expect((await textOf({ bytes })) === text).toBe(true);
    expect((await textOf({ bytes })) === text).toBe(true);
    expect(await readRange(bytes, 2, 5)).toEqual(new TextEncoder().encode('€'));
  });

  it('lets a byte-order mark outrank the label', async () => {
    expect(await textOf({ bytes: Uint8Array.of(0xff, 0xfe, 0x4f, 0x04), encoding: 'windows-1251' })).toBe('я');
  });

  it('refuses a character cut off at the end only where asked to', async () => {
    const bytes = Uint8Array.of(0x61, 0xd1);
    expect(await textOf({ bytes })).toBe('a');
    await expect(textOf({ bytes }, true)).rejects.toMatchObject({ reason: { code: 'bytes.wrongEncoding' } });
  });

  it('reports progress and stops when cancelled', async () => {
    const shares: number[] = [];
    const context = {
      progress: (share: number) => void shares.push(share),
      yieldToEventLoop: async () => {
        if (shares.length === 2) throw new Error('cancelled');
      }
    };
    const read = async (): Promise<void> => {
      for await (const chunk of chunksOf(new Uint8Array(4 * CHUNK_BYTES), context))
        expect(chunk).toHaveLength(CHUNK_BYTES);
    };
    await expect(read()).rejects.toThrow('cancelled');
    expect(shares).toEqual([0.25, 0.5]);
  });
});
