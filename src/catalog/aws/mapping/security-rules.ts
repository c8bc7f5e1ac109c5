import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { groupBy } from '../../../model/grouping.js';
import { isKnown } from '../../../model/secret.js';
import { member, type Value } from '../../../model/value.js';
import { ownerOf } from '../../cloud/attribute-owner.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { computed, translate, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { partOfInstance } from '../../cloud/neighbour.js';
import { isExternal, isExternalTarget } from '../../cloud/ownership.js';
import { containedIn } from '../../declare/names.js';
import { peek } from '../../written/preview.js';
import { lastingChange } from './attachable.js';
import { aws, givenId, type AwsTypes } from './node.js';
import { protocolName, ruleFinder } from './security-rule-import.js';

const described = { Description: 'description' };
const peerFields: { readonly [list: string]: FieldTable } = {
  IpRanges: { CidrIp: 'cidr_ipv4', ...described },
  Ipv6Ranges: { CidrIpv6: 'cidr_ipv6', ...described },
  PrefixListIds: { PrefixListId: 'prefix_list_id', ...described },
  UserIdGroupPairs: { GroupId: 'referenced_security_group_id', ...described },
};

/** AWS disregards the ports of any other protocol, and the provider would see that as a change. */
const protocolsWithPorts = ['tcp', 'udp', 'icmp', 'icmpv6'];

function trafficOf(permission: Fields): ExpressionMap {
  const protocol = permission.take('IpProtocol');
  const ports = { from_port: permission.take('FromPort'), to_port: permission.take('ToPort') };
  const known = peek(protocol);
  const hasPorts = !isKnown(known) || protocolsWithPorts.includes(protocolName(known));
  return { ip_protocol: computed(protocolName, protocol), ...(hasPorts && ports) };
}

/** A request lists permissions, or is itself one for a single block. */
function rulesOf({ config }: CloudNode): ExpressionMap[] {
  const listed = config.items('IpPermissions').flatMap((permission) => {
    const traffic = trafficOf(permission);
    return Object.entries(peerFields).flatMap(([list, table]) =>
      permission.items(list).map((peer) => ({ ...traffic, ...translate(peer, table) })),
    );
  });
  if (!config.has('CidrIp')) return listed;
  return [...listed, { ...trafficOf(config), cidr_ipv4: config.take('CidrIp') }];
}

function groupOf(node: CloudNode): Expression {
  const [container] = node.relatedBy(containedIn);
  const id = node.config.take('GroupId') ?? container?.attribute('aws_resource_id') ?? null;
  if (id !== null) return id;
  throw node.mistake(
    'These rules have no security group.',
    'Give a GroupId, or make the node contained_in its group.',
  );
}

/** Whether the blueprint makes this group, which then has the default egress rule. */
function isOwnGroup(node: CloudNode, id: Expression): boolean {
  const group = ownerOf(node, id);
  if (!group?.hierarchy.includes(aws('ec2.SecurityGroup'))) return false;
  return !isExternalTarget({ instance: group });
}

function isDefaultEgress(rule: ExpressionMap): boolean {
  const now = (name: string): Value => peek(member(rule, name) ?? null);
  return now('ip_protocol') === '-1' && now('cidr_ipv4') === '0.0.0.0/0';
}

/** Rules for groups whose ids are not known yet look alike, so each group's are numbered apart. */
function byPeerGroup(
  node: CloudNode,
  rules: readonly ExpressionMap[],
): Map<string, ExpressionMap[]> {
  return groupBy(rules, (rule) => {
    const peer = ownerOf(node, member(rule, 'referenced_security_group_id') ?? null);
    return peer ? partOfInstance(peer) : '';
  });
}

function rulesType(direction: 'ingress' | 'egress', notes: string): CloudType {
  const resource = `aws_vpc_security_group_${direction}_rule`;
  const creation = `authorize_${direction}_rules`;
  const deletion = `revoke_${direction}_rules`;
  const isEgress = direction === 'egress';
  return {
    resource,
    creation,
    deletion,
    tested: 'applied',
    notes,
    tables: Object.values(peerFields).map((fields) => ({ type: resource, fields })),
    build(node) {
      node.inputsOf('poststart_authorize');
      for (const { name, inputs } of node.bindings.claim([deletion])) {
        // State knows which rules to revoke in the end.
        if (name === 'stop' || name === 'delete')
          inputs.ignore('aws_resource_id', 'resource_config');
      }
      const given = givenId(node);
      if (given !== null) node.give({ aws_resource_id: given });
      if (isExternal(node) && !node.runs(creation)) return;

      const group = groupOf(node);
      const isOwn = isOwnGroup(node, group);
      if (isExternal(node) && !isOwn) throw lastingChange(node, resource);
      const rules = rulesOf(node)
        .filter((rule) => !(isEgress && isOwn && isDefaultEgress(rule)))
        .map((rule) => ({ ...rule, security_group_id: group }));
      const importId = ruleFinder(isEgress);
      for (const [owner, set] of byPeerGroup(node, rules)) {
        node.resources(resource, set, { importId, part: owner || undefined });
      }
    },
  };
}

export const securityRules: AwsTypes = {
  'ec2.SecurityGroupRuleIngress': rulesType(
    'ingress',
    'One rule for each permission and source. A source group is given by its GroupId. The list of permissions must be known at plan.',
  ),
  'ec2.SecurityGroupRuleEgress': rulesType(
    'egress',
    "One rule for each permission and destination. One for all traffic to 0.0.0.0/0 adds nothing to a group that the blueprint makes, which has AWS's default rule.",
  ),
};
