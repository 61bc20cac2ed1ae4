import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { IncompleteError, previewText, type Content } from '../content';
import { pageTitle } from '../html/page';

/** The encoding that the content's source names, else the one in its XML declaration. */
export function encodingOf({ bytes, encoding }: Content): string | undefined {
  return encoding ?? /^\s*<\?xml\s[^>]*encoding\s*=\s*["']([^"']+)["']/.exec(previewText(bytes, 300))?.[1];
}

/** As `encodingOf`, but fails if the content starts as an HTML page, or as XML in another encoding. */
export function checkedEncodingOf(content: Content): string | undefined {
  const encoding = encodingOf(content);
  const start = previewText(content.bytes, 2000, encoding);
  const title = pageTitle(start);
  if (title !== undefined) throw new IncompleteError(message('xml.html', { text: title }));
  // .NET often declares utf-16 over UTF-8 bytes, which decode without an error, to nonsense.
  if (encoding && /^\s*[^\s<]/.test(start) && /^\s*</.test(previewText(content.bytes, 300)))
    fail('bytes.wrongEncoding', { encoding });
  return encoding;
}
