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

function isPrivateAddress(host: string): boolean {
  if (isIPv4(host)) return SPECIAL_IPV4.check(host);
  return isIPv6(host) && (!GLOBAL_IPV6.check(host, 'ipv6') || SPECIAL_IPV6.check(host, 'ipv6'));
}

/**
 * What the URL's text alone shows to be wrong with a webhook target while private ones are not allowed.
 * A host name can point anywhere later, so its address is checked when a delivery connects.
 */
export function publicUrlProblem(url: string): string | undefined {
  const { protocol, hostname } = new URL(url);
  const unless = 'unless the server sets WEBHOOK_ALLOW_PRIVATE';
  if (protocol !== 'https:') return `must be an https URL, ${unless}`;
  return isPrivateAddress(hostname.replace(/^\[|\]$/g, ''))
    ? `must be a public address, ${unless}`
    : undefined;
}
