import type { Level, Objection } from '../kit/index.js';
import type { Field } from './field.js';
import { everyPort, exposureOf, isWorld, parseRange, type PortRange } from './ports.js';
import { ruleOf } from './rule.js';

export const publicIngress = ruleOf({
  level: 'mandatory',
  description: 'No admin or database port is open to the whole internet.',
  checks: {
    aws_security_group: awsGroup,
    aws_default_security_group: awsGroup,
    aws_security_group_rule: (rule) => (rule.get('type').text === 'ingress' ? awsRule(rule) : []),
    aws_vpc_security_group_ingress_rule: (rule) =>
      opened(worldIn(rule, 'cidr_ipv4', 'cidr_ipv6'), awsExposure(rule, 'ip_protocol')),
    aws_lightsail_instance_public_ports: (ports) =>
      ports.get('port_info').items().flatMap(lightsailRule),
    azurerm_network_security_group: (group) =>
      group.get('security_rule').items().flatMap(azureRule),
    azurerm_network_security_rule: azureRule,
    google_compute_firewall: googleFirewall,
    openstack_networking_secgroup_rule_v2: openStackRule,
  },
});

function opened(sources: Field[], exposure: string | undefined, level?: Level): Objection[] {
  if (exposure === undefined) return [];
  const reason = `This opens ${exposure} to the whole internet. Allow only the addresses that need it.`;
  return sources.map((source) => source.objection(reason, level));
}

function worldIn(rule: Field, ...names: string[]): Field[] {
  return names.map((name) => rule.get(name)).filter((source) => source.texts.some(isWorld));
}

function rangeOf(from: Field, to: Field): PortRange[] {
  return parseRange(`${from.text}-${to.text}`);
}

function awsGroup(group: Field): Objection[] {
  return group.get('ingress').items().flatMap(awsRule);
}

function awsRule(rule: Field): Objection[] {
  const sources = worldIn(rule, 'cidr_blocks', 'ipv6_cidr_blocks');
  return sources.length === 0 ? [] : opened(sources, awsExposure(rule, 'protocol'));
}

/** With every protocol, AWS opens every port whatever the range says. */
function awsExposure(rule: Field, protocolName: string): string | undefined {
  const protocol = rule.get(protocolName).text?.toLowerCase() ?? '';
  const isEvery = protocol === '-1' || protocol === 'all';
  return exposureOf(
    protocol,
    isEvery ? [everyPort] : rangeOf(rule.get('from_port'), rule.get('to_port')),
  );
}

/** Lightsail opens a port that names no source to everyone. */
function lightsailRule(rule: Field): Objection[] {
  const exposure = awsExposure(rule, 'protocol');
  const hasNoSource = ['cidrs', 'ipv6_cidrs', 'cidr_list_aliases'].every(
    (name) => rule.get(name).isUnset,
  );
  if (hasNoSource) return opened([rule.get('cidrs')], exposure, 'advisory');
  return opened(worldIn(rule, 'cidrs', 'ipv6_cidrs'), exposure);
}

function azureRule(rule: Field): Objection[] {
  const says = (name: string, word: string): boolean => rule.get(name).text?.toLowerCase() === word;
  if (!says('direction', 'inbound') || !says('access', 'allow')) return [];
  const ranges = ['destination_port_range', 'destination_port_ranges']
    .flatMap((name) => rule.get(name).texts)
    .flatMap(parseRange);
  return opened(
    worldIn(rule, 'source_address_prefix', 'source_address_prefixes'),
    exposureOf(rule.get('protocol').text ?? '', ranges),
  );
}

function googleFirewall(firewall: Field): Objection[] {
  const [direction, disabled] = [firewall.get('direction'), firewall.get('disabled')];
  if (direction.text === 'EGRESS' || direction.isAwaited) return [];
  if (disabled.isTrue || disabled.isUnknown) return [];
  const exposures = firewall
    .get('allow')
    .items()
    .flatMap((allow) => {
      const ports = allow.get('ports');
      const isEvery = ports.isUnset && !ports.isUnknown;
      const ranges = isEvery ? [everyPort] : ports.texts.flatMap(parseRange);
      return exposureOf(allow.get('protocol').text ?? '', ranges) ?? [];
    });
  if (exposures.length === 0) return [];
  return opened(worldIn(firewall, 'source_ranges'), [...new Set(exposures)].join(', '));
}

/** In Neutron, a source, protocol or range that is left out means any. */
function openStackRule(rule: Field): Objection[] {
  if (rule.get('direction').text !== 'ingress') return [];
  const [prefix, protocol] = [rule.get('remote_ip_prefix'), rule.get('protocol')];
  const [from, to] = [rule.get('port_range_min'), rule.get('port_range_max')];
  const remotes = [prefix, rule.get('remote_group_id'), rule.get('remote_address_group_id')];
  const namesWorld = prefix.texts.some(isWorld);
  if (!namesWorld && !remotes.every((remote) => remote.isUnset)) return [];
  const isEvery = [from, to].every((port) => port.isUnset || port.value === 0);
  const exposure = exposureOf(
    protocol.isUnset ? 'all' : (protocol.text ?? ''),
    isEvery ? [everyPort] : rangeOf(from, to),
  );
  const isPresumed = [protocol, from, to, ...(namesWorld ? [] : remotes)].some(
    (field) => field.isUnknown,
  );
  return opened([prefix], exposure, isPresumed ? 'advisory' : 'mandatory');
}
