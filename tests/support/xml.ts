import { decode } from '$lib/io/formats/content';
import { treeBuilder } from '$lib/io/formats/xml/read';

/** A document as the reader of rows builds it, without waiting. */
export function readXml(content) {
  const builder = treeBuilder(content);
  builder.write(decode(content.bytes, builder.encoding));
  return builder.end();
}
