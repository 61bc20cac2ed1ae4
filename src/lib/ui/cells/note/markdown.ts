import DOMPurify from 'dompurify';
import { marked } from 'marked';

/** Text and links only: a note from someone else's file can load nothing, run nothing, and pose as no control. */
const ALLOWED_TAGS =
  'p br hr strong em del code pre blockquote a ul ol li h1 h2 h3 h4 table thead tbody tr th td'.split(' ');

/** A Svelte attachment that fills an element with a note. */
export function markdown(text: string): (element: HTMLElement) => void {
  return (element) => {
    const html = marked.parse(text, { async: false });
    const note = DOMPurify.sanitize(html, {
      ALLOWED_TAGS,
      ALLOWED_ATTR: ['href'],
      ALLOW_DATA_ATTR: false,
      ALLOW_ARIA_ATTR: false,
      RETURN_DOM_FRAGMENT: true
    })!;
    for (const link of note.querySelectorAll('a'))
      Object.assign(link, { target: '_blank', rel: 'noopener noreferrer' });
    element.replaceChildren(note);
  };
}
