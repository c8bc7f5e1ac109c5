import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { member, type Value } from '../../../model/value.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { lastSegment } from '../../cloud/conversions.js';
import { computed, joined, snakeCased, type FieldTable } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { peek } from '../../written/preview.js';
import { earlyBoolean } from '../../written/written.js';
import { zoneOf } from './client.js';
import { textsIn } from './conversions.js';
import { addressLinks, disksOf, hasLaterDisks, interfaceOf } from './instance-devices.js';
import { metadataOf } from './instance-metadata.js';
import { cleanName, cleanText } from './names.js';
import { computeUrl, passOver, type GcpTypes } from './node.js';
import { regular } from './regular.js';

const resource = 'google_compute_instance';

const usualScopes = ['devstorage.read_write', 'logging.write'].map(
  (name) => `https://www.googleapis.com/auth/${name}`,
);

const settings: FieldTable = {
  ...snakeCased('labels hostname minCpuPlatform deletionProtection resourcePolicies'),
  scheduling: {
    to: 'scheduling',
    fields: snakeCased(
      'preemptible automaticRestart onHostMaintenance provisioningModel instanceTerminationAction',
    ),
  },
  guestAccelerators: {
    to: 'guest_accelerator',
    fields: { acceleratorType: { to: 'type', convert: lastSegment }, acceleratorCount: 'count' },
  },
  shieldedInstanceConfig: {
    to: 'shielded_instance_config',
    fields: snakeCased('enableSecureBoot enableVtpm enableIntegrityMonitoring'),
  },
  advancedMachineFeatures: {
    to: 'advanced_machine_features',
    fields: snakeCased('enableNestedVirtualization threadsPerCore visibleCoreCount'),
  },
};

function ownZone(node: CloudNode): Expression {
  const zone = node.config.take('zone') ?? zoneOf(node);
  return zone === null ? null : cleanName(zone);
}

/** Its own, its name, and those of its security groups. */
function tagsOf(node: CloudNode, name: Expression): Expression {
  const groups = node
    .linksRunning('add_instance_tag', 'remove_instance_tag')
    .map(({ inputs }) => inputs.take('tag'));
  const all = (own: Value, added: Value): Value => [
    ...new Set([...textsIn(own), ...textsIn(added).map(cleanText)]),
  ];
  return computed(all, [node.config.take('tags'), name], groups);
}

/** The API does not restart a machine that may be preempted, and the provider would ask it to. */
function schedulingOf(node: CloudNode): ExpressionMap {
  const scheduling = node.config.nested('additional_settings').nested('scheduling');
  const isPreemptible =
    peek(scheduling.peek('preemptible')) === true ||
    peek(scheduling.peek('provisioningModel')) === 'SPOT';
  return isPreemptible ? { scheduling: { preemptible: true, automatic_restart: false } } : {};
}

function joinGroups(node: CloudNode, machine: Handle): void {
  const links = node.linksRunning('add_to_instance_group', 'remove_from_instance_group');
  for (const { target } of links) {
    const inputs = {
      instance: machine('self_link'),
      instance_group: target.attribute('name'),
      zone: machine('zone'),
    };
    node.resource('google_compute_instance_group_membership', inputs, {
      part: target.key,
      importId({ inputs: known, property }) {
        const [zone] = /projects\/.*(?=\/instances\/)/.exec(pythonText(property('selfLink'))) ?? [];
        const group = pythonText(member(known, 'instance_group') ?? null);
        return zone ? `${zone}/instanceGroups/${group}/${pythonText(property('name'))}` : null;
      },
    });
  }
}

function attributesOf(main: Handle, node: CloudNode): ExpressionMap {
  const nic: Handle = (...path) => main('network_interface', 0, ...path);
  const natIP = nic('access_config', 0, 'nat_ip');
  const isPublic =
    earlyBoolean(node.config.written('external_ip')) === true ||
    (!isExternal(node) && addressLinks(node).length > 0);
  const prefersPublic = earlyBoolean(node.properties.written('use_public_ip')) === true;
  return {
    kind: 'compute#instance',
    id: main('instance_id'),
    zone: computeUrl(main('project'), '/zones/', main('zone')),
    machine_type: main('machine_type'),
    ip: isPublic && prefersPublic ? natIP : nic('network_ip'),
    public_ip_address: isPublic ? natIP : null,
    networkInterfaces: [
      {
        name: nic('name'),
        network: nic('network'),
        subnetwork: nic('subnetwork'),
        networkIP: nic('network_ip'),
        accessConfigs: isPublic || isExternal(node) ? [{ natIP }] : null,
      },
    ],
  };
}

export const instance: GcpTypes = {
  Instance: regular({
    resource,
    collection: 'zones/instances',
    description: 'Cloudify generated instance',
    cleansName: true,
    idleTasks: 'start stop',
    fields: {
      instance_type: 'machine_type',
      can_ip_forward: 'can_ip_forward',
      scopes: 'service_account.scopes',
    },
    defaults: { service_account: { scopes: usualScopes }, allow_stopping_for_update: true },
    settings,
    overwritten:
      'name description canIpForward tags machineType networkInterfaces serviceAccounts disks',
    ignoreChanges: (node) => (hasLaterDisks(node) ? ['attached_disk'] : []),
    async inputs(node, inputs) {
      if (peek(node.properties.peek('block_project_ssh_keys')) !== false) {
        passOver(node, node.properties, 'block_project_ssh_keys');
      }
      return {
        ...joined(schedulingOf(node), inputs),
        ...disksOf(node),
        zone: ownZone(node),
        tags: tagsOf(node, member(inputs, 'name') ?? null),
        network_interface: [interfaceOf(node)],
        metadata: await metadataOf(node),
      };
    },
    companions: joinGroups,
    lookUp(node, name) {
      const machine = node.lookUp(resource, { name: cleanName(name), zone: ownZone(node) });
      joinGroups(node, machine);
      return machine;
    },
    attributes: attributesOf,
    notes:
      'To resize it, edit `instance_type`: the apply stops the machine and starts it again. An external one is never started or stopped.',
  }),
};
