import { excerpt } from '$lib/messages/message';

/** For the start of an HTML page, its title or first words; for anything else, undefined. */
export function pageTitle(start: string): string | undefined {
  if (!/^\s*(<\?xml[^>]*>\s*)?(<!--([^-]|-(?!->))*-->\s*)*<(!doctype\s+html|html)[\s>]/i.test(start)) return undefined;
  return excerpt(/<title[^>]*>([^<]+)/i.exec(start)?.[1] ?? start.replace(/<[^>]*>?/g, ' '));
}
