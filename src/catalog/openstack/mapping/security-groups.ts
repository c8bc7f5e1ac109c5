import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { lowerCased } from '../../cloud/conversions.js';
import { snakeCased, translate, unsupported, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { isExternal } from '../../cloud/ownership.js';
import { peek } from '../../written/preview.js';
import { earlyBoolean, earlyText } from '../../written/written.js';
import { idOf, type Finder } from './finding.js';
import { neutronFields } from './networks.js';
import { implied, related, type OpenstackTypes } from './node.js';
import { regular } from './regular.js';
import { isOlder } from './spellings.js';

export const groupFinder: Finder = { type: 'openstack_networking_secgroup_v2', id: 'secgroup_id' };

const rule = 'openstack_networking_secgroup_rule_v2';

const ruleFields: FieldTable = {
  ...snakeCased(
    'description direction ethertype port_range_min port_range_max tenant_id',
    'remote_group_id remote_ip_prefix security_group_id',
  ),
  ether_type: 'ethertype',
  project_id: 'tenant_id',
  protocol: { to: 'protocol', convert: lowerCased },
};

const ruleDefaults = { ethertype: 'IPv4' };

/** The provider leaves a 0 out of its request, which would let every type of ICMP through. */
function checked(fields: Fields, inputs: ExpressionMap): ExpressionMap {
  const [protocol, type] = [inputs['protocol'], inputs['port_range_min']].map((it) =>
    peek(it ?? null),
  );
  const isIcmp = typeof protocol === 'string' && /icmp|^(1|58)$/.test(protocol);
  if (!isIcmp || (type !== 0 && type !== '0')) return inputs;
  const hint = 'The provider cannot ask for ICMP type 0 alone. For all types, write null.';
  throw unsupported(fields.written('port_range_min'), hint);
}

function remoteGroup(node: CloudNode, fields: Fields, index: number): Expression {
  if (!fields.has('remote_group_node')) {
    return idOf(node, groupFinder, fields.take('remote_group_name'), `remote/${index}`);
  }
  const name = earlyText(fields.written('remote_group_node'));
  const target = related(node, 'SecurityGroup').find((it) => it.instance.address.node === name);
  if (target) return target.attribute('id');
  throw unsupported(fields.written('remote_group_node'), 'It must name a related security group.');
}

/** An older rule lets in all of TCP from anywhere, but for what it sets or writes as null. */
function olderRule(node: CloudNode, fields: Fields, index: number): ExpressionMap {
  const written = translate(fields, ruleFields);
  const group = written['remote_group_id'] ?? remoteGroup(node, fields, index);
  const port = fields.take('port');
  const usual = (key: string, value: Expression) => (fields.isNull(key) ? null : value);
  return {
    direction: 'ingress',
    protocol: usual('protocol', 'tcp'),
    port_range_min: usual('port_range_min', 1),
    port_range_max: usual('port_range_max', 65535),
    remote_ip_prefix: usual('remote_ip_prefix', '0.0.0.0/0'),
    ...written,
    ...(port !== null && { port_range_min: port, port_range_max: port }),
    ...(group !== null && { remote_group_id: group, remote_ip_prefix: null }),
  };
}

function rulesOf(node: CloudNode): Fields[] {
  const { properties, instance } = node;
  properties.ignore('rules', 'security_group_rules');
  if (!isOlder(instance)) {
    return node.inputsOf('configure').flatMap((inputs) => inputs.items('security_group_rules'));
  }
  return properties.items(
    properties.has('security_group_rules') ? 'security_group_rules' : 'rules',
  );
}

function addRules(node: CloudNode, security_group_id: Expression): void {
  if (isExternal(node)) {
    for (const inputs of node.inputsOf('configure')) inputs.ignore('security_group_rules');
    return;
  }
  const items = rulesOf(node).map((fields, index) =>
    checked(fields, {
      ...ruleDefaults,
      security_group_id,
      ...(isOlder(node.instance) ? olderRule(node, fields, index) : translate(fields, ruleFields)),
    }),
  );
  // The plugin does not keep the ids of these rules, and the provider cannot look them up.
  node.resources(rule, items, { importId: () => null });
}

export const securityGroups: OpenstackTypes = {
  SecurityGroup: regular({
    resource: groupFinder.type,
    notes:
      "Each rule is a resource, which `adopt` needs an `--id` for. It keeps OpenStack's default egress rules unless `disable_default_egress_rules` is set, and a change of that replaces it. An external group gets no rules, as in the plugin.",
    word: 'security_group',
    name: 'name',
    finder: groupFinder,
    fields: { ...neutronFields, name: 'name' },
    tables: [{ type: rule, fields: ruleFields }],
    inputs: ({ properties, instance }, inputs) => ({
      ...inputs,
      description:
        (isOlder(instance) ? properties.take('description') : null) ??
        inputs['description'] ??
        null,
      delete_default_rules:
        earlyBoolean(properties.written('disable_default_egress_rules')) || null,
    }),
    links: addRules,
  }),

  SecurityGroupRule: regular({
    resource: rule,
    word: 'security_group_rule',
    fields: { ...ruleFields, name: { ignored: 'A rule has no name in Neutron.' } },
    defaults: ruleDefaults,
    inputs: (node, inputs) =>
      checked(node.config, {
        ...inputs,
        security_group_id: inputs['security_group_id'] ?? implied(node, 'SecurityGroup'),
      }),
  }),
};
