import ipaddr from 'ipaddr.js';

export interface AddressPolicy {
  allowPrivate: boolean;
  /** Host names that the user gave. They are allowed on any port. */
  trustedHosts: readonly string[];
}

/** A URL's host name as sockets and comparisons want it: no brackets, no final dot, lower case. */
export function bareHost(hostname: string): string {
  return hostname.replace(/^\[|\]$|\.$/g, '').toLowerCase();
}

/** RFC 6761: these names are this machine, whatever a resolver says. */
export function isLocalName(hostname: string): boolean {
  return /(^|\.)localhost$/.test(bareHost(hostname));
}

/** Where an IPv6 range carries an IPv4 address, as an offset in bytes. */
const EMBEDDED_AT: Record<string, number> = { ipv4Mapped: 12, rfc6145: 12, rfc6052: 12, '6to4': 2 };

/** Whether an IP address is anything but a public one: private, loopback, link-local, multicast, reserved. */
export function isPrivateAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return true;
  const parsed = ipaddr.parse(address);
  const range = parsed.range();
  if (parsed.kind() === 'ipv4') return range !== 'unicast';
  const bytes = parsed.toByteArray();
  // 64:ff9b:1::/48 is a network's own translator, unlike the well-known prefix beside it.
  if (range === 'rfc6052' && bytes[5] !== 0) return true;
  const at = EMBEDDED_AT[range];
  if (at !== undefined) return isPrivateAddress(bytes.slice(at, at + 4).join('.'));
  // Only 2000::/3 is global.
  return range !== 'unicast' || (bytes[0] ?? 0) >> 5 !== 1;
}

/** Whether an IP address is on a private network, and not this computer's own. */
export const isOnPrivateNetwork = (address: string) =>
  isPrivateAddress(address) && !(ipaddr.isValid(address) && ipaddr.process(address).range() === 'loopback');

/** Whether a connection to `address` may be made on behalf of `hostname`. */
export function allowsAddress(policy: AddressPolicy, hostname: string, address: string): boolean {
  if (policy.allowPrivate || !isPrivateAddress(address)) return true;
  const host = bareHost(hostname);
  return policy.trustedHosts.some((trusted) => bareHost(trusted) === host);
}
