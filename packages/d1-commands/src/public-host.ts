import ipaddr from 'ipaddr.js';

/** Names that are reserved for private use or commonly put to it, and services that name private addresses. */
const PRIVATE_SUFFIX =
  /\.(?:localhost|local|localdomain|internal|intranet|intra|private|corp|home|lan|arpa|test|invalid|onion|alt|svc|consul|ts\.net|nip\.io|sslip\.io|localtest\.me|lvh\.me)$/;

/** Judges a URL's `hostname` by its spelling alone: a commit cannot wait for DNS. */
export function isPublicHost(hostname: string): boolean {
  const host = hostname.replace(/^\[|\]$|\.+$/g, '');
  if (ipaddr.isValid(host)) return ipaddr.process(host).range() === 'unicast';
  return host.includes('.') && !PRIVATE_SUFFIX.test(`.${host}`);
}
