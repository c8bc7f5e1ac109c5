import type { ExpressionMap } from '../../../model/expression.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import {
  joined,
  snakeCased,
  translate,
  unsupported,
  type FieldTable,
} from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { earlyBoolean } from '../../written/written.js';
import { joinBalancers } from './classic-policies.js';
import { withRelatedIds } from './id-list.js';
import { addressesOf, describe } from './instance-attributes.js';
import { byAttachedInterface, eachMember } from './interfaces.js';
import { blockDevices, diskFields, machineFields } from './launch.js';
import {
  cardsOf,
  earlyCount,
  newInterface,
  newInterfaceFields,
  type Card,
} from './launch-interfaces.js';
import { modifications } from './modifications.js';
import { givenId, implied, type AwsTypes } from './node.js';
import { mergeTags, specifiedTags, tagMap, tagsOf } from './tags.js';

const resource = 'aws_instance';

const fields: FieldTable = {
  ...machineFields,
  ...snakeCased('DisableApiTermination DisableApiStop InstanceInitiatedShutdownBehavior'),
  ...snakeCased('Ipv6AddressCount EnablePrimaryIpv6'),
  PrivateIpAddress: 'private_ip',
  Ipv6Addresses: { to: 'ipv6_addresses', convert: eachMember('Ipv6Address') },
  LaunchTemplate: {
    to: 'launch_template',
    fields: { LaunchTemplateId: 'id', LaunchTemplateName: 'name', Version: 'version' },
  },
  CpuOptions: { to: 'cpu_options', fields: snakeCased('CoreCount ThreadsPerCore') },
  CreditSpecification: { to: 'credit_specification', fields: snakeCased('CpuCredits') },
  EnclaveOptions: { to: 'enclave_options', fields: snakeCased('Enabled') },
  HibernationOptions: { fields: { Configured: 'hibernation' } },
  MaintenanceOptions: { to: 'maintenance_options', fields: snakeCased('AutoRecovery') },
  MetadataOptions: {
    to: 'metadata_options',
    fields: snakeCased(
      'HttpEndpoint HttpTokens HttpPutResponseHopLimit HttpProtocolIpv6 InstanceMetadataTags',
    ),
  },
  InstanceMarketOptions: {
    to: 'instance_market_options',
    fields: {
      MarketType: 'market_type',
      SpotOptions: {
        to: 'spot_options',
        fields: snakeCased('MaxPrice SpotInstanceType ValidUntil InstanceInterruptionBehavior'),
      },
    },
  },
  DryRun: { only: [false] },
};

const changeable: FieldTable = {
  SourceDestCheck: { fields: { Value: 'source_dest_check' } },
  DisableApiTermination: { fields: { Value: 'disable_api_termination' } },
  DisableApiStop: { fields: { Value: 'disable_api_stop' } },
  InstanceInitiatedShutdownBehavior: { fields: { Value: 'instance_initiated_shutdown_behavior' } },
  Groups: 'vpc_security_group_ids',
};

/**
 * The provider would take a volume that another node attaches for a change of the first two, and
 * replace the machine or retag the volume. An import cannot tell the third.
 */
const settledAtLaunch = ['ebs_block_device', 'volume_tags', 'user_data_replace_on_change'];

function inputsOf(node: CloudNode, primary: Card | undefined): ExpressionMap {
  const { config } = node;
  const written = { ...translate(config, fields), ...newInterface(config) };
  const untyped = config.items('TagSpecifications').filter((it) => !it.has('ResourceType'));
  const specified = mergeTags(...untyped.map((it) => tagMap(it.take('Tags'))));
  const inputs = {
    subnet_id: implied(node, 'ec2.Subnet'),
    ...written,
    ...blockDevices(node, config),
    vpc_security_group_ids: withRelatedIds(
      node,
      written['vpc_security_group_ids'] ?? null,
      'ec2.SecurityGroup',
    ),
    primary_network_interface: primary ? { network_interface_id: primary.id } : null,
    // A machine runs its user data only at its first boot.
    user_data_replace_on_change: true,
    tags: tagsOf(node, specified, specifiedTags(node, 'instance')),
    volume_tags: specifiedTags(node, 'volume'),
  };
  return joined(inputs, modifications(node, 'modify_instance_attribute', changeable));
}

function launch(node: CloudNode, cards: readonly Card[]): Handle[] {
  const least = earlyCount(node.config.written('MinCount')) ?? 1;
  const most = earlyCount(node.config.written('MaxCount'));
  const count = most ?? least;
  if (least < 1 || count < least) throw node.mistake('MinCount must be from 1 to MaxCount.');
  if (count > 1 && cards.length > 0) {
    throw node.mistake(
      'Several machines cannot share an interface.',
      'Scale a group that has both nodes.',
    );
  }
  const primary = cards.find(({ index }) => index === 0);
  const inputs = inputsOf(node, primary);
  // An interface of its own node has the say in this.
  const ignoreChanges = [...settledAtLaunch, ...(primary ? ['source_dest_check'] : [])];
  return Array.from({ length: count }, (_, at) => {
    const machine = node.resource(resource, inputs, {
      part: at === 0 ? '' : `${at + 1}`,
      ignoreChanges,
      importId: ({ property }) =>
        property('aws_resource_ids', at) ?? (at === 0 ? property('aws_resource_id') : null),
    });
    for (const { id, index } of cards.filter((card) => card !== primary)) {
      node.resource(
        'aws_network_interface_attachment',
        { instance_id: machine('id'), network_interface_id: id, device_index: index },
        { part: `${index}`, importId: byAttachedInterface },
      );
    }
    return machine;
  });
}

function refer(node: CloudNode): Handle[] {
  const id = givenId(node);
  if (id === null) throw node.mistake('With use_external_resource, a node needs a resource_id.');
  return [node.lookUp(resource, { instance_id: id })];
}

function build(node: CloudNode): void {
  node.inputsOf('start', 'stop');
  const password = node.properties.written('use_password');
  if (earlyBoolean(password)) {
    throw unsupported(password, 'Fetch a Windows password with "aws ec2 get-password-data".');
  }
  const cards = isExternal(node) ? [] : cardsOf(node, node.config);
  const machines = isExternal(node) ? refer(node) : launch(node, cards);
  // The plugin goes through its machines in turn, so the last one's attributes stay.
  const last = machines.at(-1);
  if (!last) return;
  node.give({
    aws_resource_id: last('id'),
    aws_resource_arn: last('arn'),
    aws_resource_ids: machines.map((machine) => machine('id')),
    create_response: { Instances: machines.map((it) => describe(it, it('public_ip'))) },
    ...addressesOf(node, last, cards),
  });
  joinBalancers(node, last('id'));
}

export const instances: AwsTypes = {
  'ec2.Instances': {
    resource,
    tested: 'applied',
    notes:
      'A new instance type restarts the machine, and new user data replaces it. With `use_public_ip`, a restart changes `ip` and reinstalls what it contains, unless it depends on an ElasticIP of its first Interface. Disks other than the root, and tags for volumes, count only at launch. Interfaces after the first are attached once it runs. `MaxCount` machines are made, never fewer. `ipv4_addresses` has the primary address of each interface. `use_password` is refused.',
    tables: [
      ...[fields, changeable, newInterfaceFields].map((table) => ({
        type: resource,
        fields: table,
      })),
      { type: resource, fields: { Ebs: { to: 'ebs_block_device', fields: diskFields } } },
    ],
    build,
  },
};
