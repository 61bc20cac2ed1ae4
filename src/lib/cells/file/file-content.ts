import { message, type Message } from '$lib/messages/message';
import { bodiesOf, type Content } from '$lib/io/formats/content';
import type { GivenFile } from '../cell';

/** A file cell's output. There is at least one file. */
export function filesContent(files: readonly GivenFile[]): Content {
  const [bytes, ...more] = files.map((file) => file.bytes);
  return { bytes, ...(more.length > 0 && { more }), files: files.map(({ name, copies }) => ({ name, copies })) };
}

/** `name` is for content that names no files. */
export function filesIn(content: Content, name: string): GivenFile[] {
  return bodiesOf(content).map((bytes, at) => ({ name, ...content.files?.[at], bytes }));
}

export function summaryOf(files: readonly GivenFile[]): Message {
  const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  return files.length > 1
    ? message('log.files', { count: files.length, size })
    : message('log.file', { name: files[0].name, size });
}

export function copyWarnings(files: readonly GivenFile[]): Message[] {
  return files.flatMap(({ name: file, copies = [] }) => copies.map((copy) => message('file.copy', { copy, file })));
}
