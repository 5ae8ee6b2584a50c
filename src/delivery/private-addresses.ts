import { lookup, type LookupAddress, type LookupAllOptions } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Problem } from '../http/problem.js';

/** The only block of IPv6 that is routed on the internet. */
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

type Resolver = (
  host: string,
  options: LookupAllOptions,
  done: (error: NodeJS.ErrnoException | null, addresses: LookupAddress[]) => void,
) => void;

export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

/** Node connects to an address without a look-up, so `publicLookup` never sees it. */
export function isPrivateLiteral(host: string): boolean {
  return isIP(host) !== 0 && !isPublicAddress(host);
}

/** What can be told without asking DNS, whose answer may be another by the time of sending. */
export function isPlainlyPrivate(host: string): boolean {
  return isPrivateLiteral(host) || /(^|\.)localhost\.?$/.test(host);
}

/** A socket's `lookup`. The socket gets the very addresses that were judged, so a name cannot change in between. */
export function publicLookup(resolve: Resolver = lookup): LookupFunction {
  return (host, options, done) =>
    resolve(host, { ...options, all: true }, (error, addresses) => {
      const first = addresses?.[0];
      if (error || !first) done(error ?? new Error(`${host} has no address.`), []);
      else if (!addresses.every(({ address }) => isPublicAddress(address))) done(privateTarget(host), []);
      else if (options.all) done(null, addresses);
      else done(null, first.address, first.family);
    });
}

export function privateTarget(host: string, path?: string): Problem {
  const message = `${host} is not a public address. The operator can allow such targets with ALLOW_PRIVATE_TARGETS.`;
  return new Problem(422, 'PRIVATE_TARGET', message, path ? { errors: [{ path, message }] } : {});
}

/** A URL's host as a socket wants it: an IPv6 address without its brackets. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[(.*)\]$/, '$1');
}
