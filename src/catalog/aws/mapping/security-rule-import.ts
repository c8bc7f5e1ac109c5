import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import { isList, member, type Value, type ValueMap } from '../../../model/value.js';

const protocolNames = new Map([
  ['1', 'icmp'],
  ['6', 'tcp'],
  ['17', 'udp'],
  ['58', 'icmpv6'],
  ['all', '-1'],
]);

/** A protocol as AWS reports it. */
export function protocolName(protocol: Value): string {
  const text = pythonText(protocol).toLowerCase();
  return protocolNames.get(text) ?? text;
}

/** What tells a rule from the others in its direction. AWS reports a port that is unset as -1. */
function identityOf(rule: ValueMap): string {
  const ports = ['from_port', 'to_port'].map((name) => member(rule, name) ?? -1);
  const peers = ['cidr_ipv4', 'cidr_ipv6', 'prefix_list_id', 'referenced_security_group_id'].map(
    (name) => member(rule, name) ?? '',
  );
  const protocol = protocolName(member(rule, 'ip_protocol') ?? null);
  return [protocol, ...ports, ...peers].map(pythonText).join(' ');
}

/** The plugin keeps no rule's id, so it is found among its group's. Each is read once. */
export function ruleFinder(isEgress: boolean): ImportId {
  const seen = new Map<Value, ValueMap>();
  return async ({ inputs, lookUp }) => {
    const filter = [{ name: 'group-id', values: [member(inputs, 'security_group_id') ?? null] }];
    const ids = member(await lookUp('aws_vpc_security_group_rules', { filter }), 'ids') ?? null;
    for (const id of isList(ids) ? ids : []) {
      const rule =
        seen.get(id) ??
        (await lookUp('aws_vpc_security_group_rule', { security_group_rule_id: id }));
      seen.set(id, rule);
      const isAlike = identityOf(rule) === identityOf(inputs);
      if (isAlike && member(rule, 'is_egress') === isEgress) return id;
    }
    return null;
  };
}
