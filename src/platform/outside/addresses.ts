import { BlockList, isIPv4, isIPv6 } from 'node:net';

function subnets(family: 'ipv4' | 'ipv6', ranges: string[]): BlockList {
  const list = new BlockList();
  for (const [network = '', prefix] of ranges.map((range) => range.split('/')))
    list.addSubnet(network, Number(prefix), family);
  return list;
}

const SPECIAL_IPV4 = subnets('ipv4', [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.0.2.0/24',
  '192.88.99.0/24',
  '192.168.0.0/16',
  '198.18.0.0/15',
  '198.51.100.0/24',
  '203.0.113.0/24',
  '224.0.0.0/3',
]);
const GLOBAL_IPV6 = subnets('ipv6', ['2000::/3']);
const SPECIAL_IPV6 = subnets('ipv6', ['2001::/23', '2001:db8::/32', '2002::/16', '3fff::/20']);

/** Where clouds serve a machine's own credentials. The last two are such addresses in IPv6 clothing. */
const LINK_LOCAL_IPV4 = subnets('ipv4', ['169.254.0.0/16']);
const LINK_LOCAL_IPV6 = subnets('ipv6', ['fe80::/10', '64:ff9b::a9fe:0/112', 'fd00:ec2::254/128']);

/** How far a request may go: `public` is https to a public address, and `private` is all but link-local ones. */
export type Reach = 'public' | 'private' | 'anywhere';

function isPrivateAddress(host: string): boolean {
  if (isIPv4(host)) return SPECIAL_IPV4.check(host);
  return isIPv6(host) && (!GLOBAL_IPV6.check(host, 'ipv6') || SPECIAL_IPV6.check(host, 'ipv6'));
}

function isLinkLocal(host: string): boolean {
  if (isIPv4(host)) return LINK_LOCAL_IPV4.check(host);
  return isIPv6(host) && (LINK_LOCAL_IPV6.check(host, 'ipv6') || LINK_LOCAL_IPV4.check(host, 'ipv6'));
}

/** Whether a URL's text shows a private address, or a name that only a local network has. */
export function namesPrivateHost(url: string): boolean {
  const host = new URL(url).hostname.replace(/^\[|[\].]$/g, '');
  return isPrivateAddress(host) || /^[^.:]+$|\.(localhost|local|internal|lan|svc|home\.arpa)$/.test(host);
}

export function isWithinReach(address: string, reach: Reach): boolean {
  if (reach === 'public') return !isPrivateAddress(address);
  return reach === 'anywhere' || !isLinkLocal(address);
}

/**
 * What the URL's text alone shows to be out of reach; `unless` names the setting that would allow it.
 * A host name can point anywhere later, so its address is checked when a request connects.
 */
export function urlProblem(url: string | URL, reach: Reach, unless: string): string | undefined {
  const { protocol, hostname } = typeof url === 'string' ? new URL(url) : url;
  if (reach === 'public' && protocol !== 'https:') return `must be an https URL, ${unless}`;
  if (isWithinReach(hostname.replace(/^\[|\]$/g, ''), reach)) return undefined;
  return reach === 'public' ? `must be a public address, ${unless}` : 'must not be a link-local address';
}

/** What is wrong with a webhook target while private ones are not allowed. */
export function publicUrlProblem(url: string): string | undefined {
  return urlProblem(url, 'public', 'unless the server sets WEBHOOK_ALLOW_PRIVATE');
}
