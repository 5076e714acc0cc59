import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { SourceError } from '@jobcache/adapters/boards';
import ipaddr from 'ipaddr.js';
import { buildConnector } from 'undici';

/** True allows every address. A list allows these addresses and CIDR ranges, besides the public ones. */
export type PrivateAccess = boolean | readonly string[];

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

function parseRange(text: string): ReturnType<typeof ipaddr.parseCIDR> {
  const range = text.includes('/') ? text : `${text}/${isIP(text) === 6 ? 128 : 32}`;
  if (!ipaddr.isValidCIDR(range)) throw new Error(`${text} is no IP address or CIDR range, such as 10.0.0.0/8`);
  return ipaddr.parseCIDR(range);
}

/** Whether a device may connect to an IP address. An IPv4 address inside an IPv6 one is judged as itself. */
export function addressFilter(access: PrivateAccess): (address: string) => boolean {
  if (access === true) return () => true;
  const ranges = (access || []).map(parseRange);
  return (text) => {
    const address = ipaddr.process(text);
    const isPublic = address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6));
    return isPublic || ranges.some((range) => range[0].kind() === address.kind() && address.match(range));
  };
}

function refusal(host: string): SourceError {
  return new SourceError('private_address', `${host} is a private address, which takes --allow-private`);
}

/** Checks the very addresses that the socket is given, so neither a redirect nor a second DNS answer gets past. */
export function guardedConnector(access: PrivateAccess): buildConnector.connector {
  const isAllowed = addressFilter(access);
  const checkedLookup: LookupFunction = (hostname, options, callback) =>
    lookup(hostname, options, (error, found, family) => {
      const addresses = error ? [] : typeof found === 'string' ? [found] : found.map(({ address }) => address);
      callback(addresses.every(isAllowed) ? error : refusal(hostname), found, family);
    });
  const connect = buildConnector({ lookup: checkedLookup });
  // A socket looks nothing up for a host that is an address already.
  return (options, callback) =>
    isIP(options.hostname) && !isAllowed(options.hostname)
      ? queueMicrotask(() => callback(refusal(options.hostname), null))
      : connect(options, callback);
}
