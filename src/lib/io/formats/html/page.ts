import { excerpt } from '$lib/messages/message';

const PROLOGUE = /^\s*(<\?xml[^>]*>\s*)?(<!--([^-]|-(?!->))*-->\s*)*/i;

/** For the start of an HTML page, its title or first words; for anything else, undefined. */
export function pageTitle(start: string): string | undefined {
  if (!/^<(!doctype\s+html|html)[\s>]/i.test(start.replace(PROLOGUE, ''))) return undefined;
  return excerpt(/<title[^>]*>([^<]+)/i.exec(start)?.[1] ?? start.replace(/<[^>]*>?/g, ' '));
}

/** Whether a text starts as a page, or as the piece of one that many exports and services give. */
export function isPage(start: string): boolean {
  const rest = start.replace(PROLOGUE, '');
  if (/^<(!doctype\s+html|html|meta|style)[\s>]/i.test(rest)) return true;
  // XML may have a root of one of these names too.
  return (
    /^<(table|head|body|div|span|section|center|form|font|script|link|br|h\d|p|b)[\s>/]/i.test(rest) &&
    /<t[dh][\s>]/i.test(rest)
  );
}
