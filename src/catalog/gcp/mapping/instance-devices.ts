import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { distinctTargets, type Neighbour } from '../../cloud/neighbour.js';
import { isExternalTarget } from '../../cloud/ownership.js';
import { isEmpty } from '../../written/preview.js';
import { earlyBoolean } from '../../written/written.js';
import { gcp } from './names.js';
import { placementOf } from './placement.js';

/** Its one interface, with a public address by `external_ip` or by a relationship. */
export function interfaceOf(node: CloudNode): ExpressionMap {
  const accesses = [
    ...(earlyBoolean(node.config.written('external_ip')) ? [{}] : []),
    ...addressLinks(node).map((target) => ({ nat_ip: addressOf(node, target) })),
  ];
  if (accesses.length > 1) {
    throw node.mistake(
      'An instance can have only one public address.',
      'Keep either external_ip or one instance_connected_to_ip relationship.',
    );
  }
  return { ...placementOf(node), access_config: accesses };
}

export function addressLinks(node: CloudNode): Neighbour[] {
  return node.linksRunning('add_external_ip', 'remove_external_ip').map(({ target }) => target);
}

/** Null for an ephemeral one. */
function addressOf(node: CloudNode, target: Neighbour): Expression {
  if (target.is(gcp('Address'))) return target.attribute('address');
  if (!target.is(gcp('ExternalIP'))) {
    throw node.mistake('instance_connected_to_ip must lead to an Address or an ExternalIP.');
  }
  if (!isExternalTarget(target)) return null;
  const { value } = target.property('ip_address');
  if (!isEmpty(value)) return value;
  throw node.mistake('With use_external_resource, an ExternalIP needs an ip_address.');
}

/** The volumes that it has any relationship to, or else a disk from its image that goes with it. */
export function disksOf(node: CloudNode): ExpressionMap {
  const image = node.config.take('image_id');
  const volumes = distinctTargets(node.related(gcp('Volume')));
  if (volumes.length === 0) {
    if (image !== null) return { boot_disk: { initialize_params: { image } } };
    throw node.mistake('An instance needs an image_id, or a relationship to a boot volume.');
  }
  const kinds = volumes.map((it) => earlyBoolean(it.config.written('boot')));
  const boot = volumes[kinds.includes(true) ? kinds.indexOf(true) : kinds.indexOf(undefined)];
  if (!boot || kinds.filter((it) => it === true).length > 1) {
    throw node.mistake(
      'Exactly one of the volumes of an instance must have "boot: true".',
      'To add a volume to an instance that starts from image_id, give the volume an instance_connected_to_disk relationship to it.',
    );
  }
  const others = volumes.filter((it) => it !== boot);
  if (others.length > 0 && hasLaterDisks(node)) {
    throw node.mistake(
      'This instance gets its further volumes in two ways, each of which would detach the other.',
      'Give each of them an instance_connected_to_disk relationship to the instance, or none.',
      'unsupported-operation',
    );
  }
  return { boot_disk: { ...diskOf(boot), auto_delete: false }, attached_disk: others.map(diskOf) };
}

function diskOf(volume: Neighbour): ExpressionMap {
  return { source: volume.attribute('selfLink'), device_name: volume.attribute('name') };
}

/** Whether volumes attach themselves to it, by resources of their own. */
export function hasLaterDisks(node: CloudNode): boolean {
  return node
    .sources(gcp('Volume'))
    .flatMap((volume) => volume.linksRunning('attach_disk'))
    .some(({ target }) => target.instance === node.instance);
}
