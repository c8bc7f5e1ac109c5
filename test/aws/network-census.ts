import type { Account } from './account.js';

interface Permission {
  IpProtocol: string;
  FromPort?: number;
  IpRanges: { CidrIp: string }[];
  Ipv6Ranges: { CidrIpv6: string }[];
  UserIdGroupPairs: { GroupId: string }[];
}

interface Groups {
  SecurityGroups: { IpPermissions: Permission[]; IpPermissionsEgress: Permission[] }[];
}

/** A line for each rule of the groups that have this name. */
export async function rulesIn(account: Account, name: string): Promise<string[]> {
  const { SecurityGroups } = await account.call<Groups>('ec2', 'describe_security_groups', {
    Filters: [{ Name: 'group-name', Values: [name] }],
  });
  const lines = (direction: string, permissions: Permission[]): string[] =>
    permissions.flatMap((it) =>
      [
        ...it.IpRanges.map(({ CidrIp }) => CidrIp),
        ...it.Ipv6Ranges.map(({ CidrIpv6 }) => CidrIpv6),
        ...it.UserIdGroupPairs.map(({ GroupId }) => GroupId),
      ].map((peer) => `${direction} ${it.IpProtocol} ${it.FromPort ?? -1} ${peer}`),
    );
  return SecurityGroups.flatMap((it) => [
    ...lines('in', it.IpPermissions),
    ...lines('out', it.IpPermissionsEgress),
  ]).toSorted();
}

interface Thing {
  State?: string;
  IsDefault?: boolean;
  DefaultForAz?: boolean;
  ConnectivityType?: string;
  Associations?: object[];
}

interface RecordSets {
  ResourceRecordSets: { Name: string; Type: string; ResourceRecords: { Value: string }[] }[];
}

/** The records in all zones, but for those that come with a zone. */
export async function recordsIn(account: Account): Promise<string[]> {
  const { HostedZones } = await account.call<{ HostedZones: { Id: string }[] }>(
    'route53',
    'list_hosted_zones',
  );
  const zones = await Promise.all(
    HostedZones.map(({ Id }) =>
      account.call<RecordSets>('route53', 'list_resource_record_sets', { HostedZoneId: Id }),
    ),
  );
  return zones
    .flatMap((zone) => zone.ResourceRecordSets)
    .filter(({ Type }) => Type !== 'NS' && Type !== 'SOA')
    .flatMap(({ Name, Type, ResourceRecords }) =>
      ResourceRecords.map(({ Value }) => `${Name} ${Type} ${Value}`),
    )
    .toSorted();
}

/** What an EC2 call lists, but for what is deleted or comes with an account. */
export async function listed<T = Thing>(
  account: Account,
  operation: string,
): Promise<(T & Thing)[]> {
  const reply = await account.call<Record<string, (T & Thing)[]>>('ec2', `describe_${operation}`);
  const things = Object.values(reply).find((it) => Array.isArray(it)) ?? [];
  return things.filter((it) => it.State !== 'deleted' && !it.IsDefault && !it.DefaultForAz);
}

/** How many there are of each of these kinds, such as `vpcs`. */
export async function counted(account: Account, ...kinds: string[]): Promise<number[]> {
  const lists = await Promise.all(kinds.map((kind) => listed(account, kind)));
  return lists.map(({ length }) => length);
}
