/** The target of the `rel="next"` entry of a Link header (RFC 8288). Targets and quoted values may hold commas. */
export function nextLink(header: string): string | undefined {
  for (const [, target, parameters] of header.matchAll(/<([^<>]*)>((?:"[^"]*"|[^"<])*)/g)) {
    for (const [, name, quoted, bare] of parameters.matchAll(/;\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^\s;,]*))/g)) {
      if (name.toLowerCase() === 'rel' && (quoted ?? bare).toLowerCase().split(/\s+/).includes('next')) return target;
    }
  }
  return undefined;
}
