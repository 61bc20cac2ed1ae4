import { fail } from '$lib/core/error';

/** Gives `take` the file of a drop, if it has one. Several are refused, since to take the first would lose the rest. */
export function takeDropped({ dataTransfer }: DragEvent, take: (file: File) => unknown): unknown {
  const files = [...(dataTransfer?.files ?? [])];
  if (files.length > 1) fail('fileForm.several', { count: files.length });
  return files[0] && take(files[0]);
}
