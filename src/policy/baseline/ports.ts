export type PortRange = readonly [from: number, to: number];

export const everyPort: PortRange = [0, 65535];

const tcpServices: readonly (readonly [port: number, name: string])[] = [
  [22, 'SSH'],
  [23, 'Telnet'],
  [135, 'Windows RPC'],
  [445, 'SMB'],
  [1433, 'SQL Server'],
  [1521, 'Oracle'],
  [2049, 'NFS'],
  [2375, 'Docker'],
  [2376, 'Docker'],
  [2379, 'etcd'],
  [2380, 'etcd'],
  [3306, 'MySQL'],
  [3389, 'RDP'],
  [5432, 'PostgreSQL'],
  [5439, 'Redshift'],
  [5900, 'VNC'],
  [5984, 'CouchDB'],
  [5985, 'WinRM'],
  [5986, 'WinRM'],
  [6379, 'Redis'],
  [9042, 'Cassandra'],
  [9200, 'Elasticsearch'],
  [9300, 'Elasticsearch'],
  [10250, 'kubelet'],
  [11211, 'Memcached'],
  [27017, 'MongoDB'],
];

const udpServices = tcpServices.filter(([, name]) => ['NFS', 'RDP', 'Memcached'].includes(name));

/** By each way in which the clouds write a protocol that has ports, in lower case. */
const servicesByProtocol = new Map([
  ...['tcp', '6', '-1', 'all', '*'].map((protocol) => [protocol, tcpServices] as const),
  ...['udp', '17'].map((protocol) => [protocol, udpServices] as const),
]);

/** Names what the ranges lay open that should never face the internet, if anything. */
export function exposureOf(protocol: string, ranges: readonly PortRange[]): string | undefined {
  const services = servicesByProtocol.get(protocol.toLowerCase());
  if (!services) return undefined;
  if (ranges.some(([from, to]) => from <= 1 && to >= 65535)) return 'every port';
  const open = services
    .filter(([port]) => ranges.some(([from, to]) => from <= port && port <= to))
    .map(([port, name]) => `${name} (port ${port})`);
  if (open.length > 3) return `${open.slice(0, 2).join(', ')} and ${open.length - 2} more services`;
  return open.length > 0 ? open.join(', ') : undefined;
}

/** Reads `22`, `20-25` or `*`. Other text gives no range. */
export function parseRange(text: string): PortRange[] {
  if (text === '*') return [everyPort];
  const [, from, to = from] = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/.exec(text) ?? [];
  return from === undefined ? [] : [[Number(from), Number(to)]];
}

/** Half of all addresses counts too, since two halves are a common way to write the whole. */
export function isWorld(source: string): boolean {
  return /\/[01]$|^(?:\*|internet|any)$/i.test(source);
}
