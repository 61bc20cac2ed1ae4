import ipaddr from 'ipaddr.js';
import { CallError } from '$lib/io/http/transport';

const PRIVATE_RANGES = new Set(['private', 'loopback', 'uniqueLocal', 'carrierGradeNat']);
/** The rest of IPv6 is unassigned or embeds an IPv4 address, though ipaddr.js calls it unicast. */
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** The exact origins that the operator lets the proxy call, and the addresses that they may lead to. */
export class AllowList {
  readonly origins: ReadonlySet<string>;

  constructor(origins: Iterable<string>) {
    this.origins = new Set(origins);
  }

  checkOrigin({ origin }: URL): void {
    if (!this.origins.has(origin)) throw new CallError('originRefused', origin);
  }

  /**
   * A public address is allowed. A private or loopback one needs an entry that names it, since whoever controls a
   * name's DNS could point it anywhere. Any other, link-local above all, is refused whatever is listed.
   */
  checkAddress(url: URL, address: string): void {
    const parsed = ipaddr.process(address);
    const range = parsed.range();
    if (range === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6))) return;
    if (!PRIVATE_RANGES.has(range)) throw new CallError('forbiddenAddress', url.origin, address);
    if (range === 'loopback' && url.hostname === 'localhost') return;
    const entry = new URL(url.origin);
    entry.hostname = parsed.kind() === 'ipv6' ? `[${parsed.toString()}]` : parsed.toString();
    if (!this.origins.has(entry.origin)) throw new CallError('privateAddress', url.origin, entry.origin);
  }
}

export function isLoopback(host: string): boolean {
  return host === 'localhost' || (ipaddr.isValid(host) && ipaddr.process(host).range() === 'loopback');
}
