import type { ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { isList, mapOf, type Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed, unsupported } from '../../cloud/field-table.js';
import { byInput } from '../../cloud/import-ids.js';
import { earlyText } from '../../written/written.js';
import { attachable, joinsForeignVpc, lastingChange, vpcToAttach } from './attachable.js';
import type { AwsTypes } from './node.js';
import { specifiedTags } from './tags.js';

const serverLists = ['domain-name-servers', 'ntp-servers', 'netbios-name-servers'];
const texts = ['domain-name', 'netbios-node-type', 'ipv6-address-preferred-lease-time'];

function wordsOf(values: Value): string[] {
  return (isList(values) ? values : [values]).map(pythonText);
}

/** AWS also takes several servers in one value, between commas. */
function serversOf(values: Value): Value {
  return wordsOf(values).flatMap((text) => text.split(',').map((server) => server.trim()));
}

function optionsOf({ config }: CloudNode): ExpressionMap {
  const entries = config.items('DhcpConfigurations').flatMap((option) => {
    const key = earlyText(option.written('Key'));
    const values = option.take('Values');
    if (key === undefined) return [];
    const name = key.replaceAll('-', '_');
    if (serverLists.includes(key)) return [[name, computed(serversOf, values)] as const];
    if (texts.includes(key))
      return [[name, computed((it) => wordsOf(it).join(' '), values)] as const];
    throw unsupported(option.written('Key'), `It can be ${[...serverLists, ...texts].join(', ')}.`);
  });
  return mapOf(entries);
}

export const dhcpOptions: AwsTypes = {
  'ec2.DHCPOptions': attachable(
    {
      resource: 'aws_vpc_dhcp_options',
      tested: 'applied',
      fields: {},
      lookUp: 'dhcp_options_id',
      inputs: (node) => ({ ...optionsOf(node), tags: specifiedTags(node, 'dhcp-options') }),
      attributes: (main) => ({ create_response: { DhcpOptionsId: main('id') } }),
    },
    (node, id) => {
      const type = 'aws_vpc_dhcp_options_association';
      const vpc = vpcToAttach(node);
      if (vpc === null) return;
      if (joinsForeignVpc(node)) throw lastingChange(node, type);
      const inputs = { dhcp_options_id: id, vpc_id: vpc };
      const association = node.resource(type, inputs, { importId: byInput('vpc_id') });
      node.give({ vpc_id: association('vpc_id') });
    },
  ),
};
