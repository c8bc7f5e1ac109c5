import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isExternalTarget } from '../../cloud/ownership.js';
import { peek } from '../../written/preview.js';
import { find, formOf, ifForm, isIdOf } from './finding.js';
import { imageFinder } from './images.js';
import { related } from './node.js';

export const deviceFields: FieldTable = {
  ...snakeCased(
    'uuid source_type destination_type boot_index volume_size volume_type',
    'delete_on_termination guest_format device_type disk_bus',
  ),
  device_name: { ignored: 'The provider cannot pass it on, and libvirt chooses the name anyway.' },
};

/** What the settings or the property of that name say of a server's image or flavor. */
export function chosen({ config, properties }: CloudNode, what: 'image' | 'flavor'): Expression {
  const written = [`${what}_id`, `${what}_name`, what].map((key) => config.take(key));
  return [...written, properties.take(what)].find((it) => it !== null) ?? null;
}

/**
 * The plugin asks Cinder whether a volume that it has made is bootable. One from an image is. A copy
 * may be, and is taken to be where the server has nothing else to boot from.
 */
function isBootable(volume: Neighbour, isNeeded: boolean): boolean {
  const { config } = volume;
  if (peek(volume.property('boot').value) === true) return true;
  if (isExternalTarget(volume)) return false;
  if (config.has('imageRef') || config.has('image_id')) return true;
  const isCopy = config.has('snapshot_id') || config.has('source_volid');
  return related(volume, 'Image').length > 0 || (isCopy && isNeeded);
}

/** A server that was given an image's name would be replaced once that image is renamed or deleted. */
function imageInputs(node: CloudNode, image: Expression, needsId: boolean): ExpressionMap {
  if (formOf(image) === 'name') return { image_id: find(node, imageFinder, image)('id') };
  if (needsId) return { image_id: image };
  return { image_id: ifForm('id', image), image_name: ifForm('name', image) };
}

/** The inputs that say what a server boots from, and which disks it starts with. */
export function disksOf(node: CloudNode): ExpressionMap {
  const image = chosen(node, 'image') ?? related(node, 'Image')[0]?.attribute('id') ?? null;
  // The provider would send 0, the boot device's index, for one that is left out.
  const written = ['block_device_mapping_v2', 'block_device_mapping']
    .flatMap((key) => node.config.items(key))
    .map((it): ExpressionMap => ({ boot_index: -1, ...translate(it, deviceFields) }));
  const bootsAsWritten = written.some((it) =>
    [0, '0'].some((zero) => peek(it['boot_index'] ?? null) === zero),
  );
  const volumes = related(node, 'Volume')
    .filter((it) => isBootable(it, image === null && !bootsAsWritten))
    .filter((it) => !written.some(({ uuid = null }) => isIdOf(uuid, it)))
    .map((volume, index) => ({
      uuid: volume.attribute('id'),
      source_type: 'volume',
      destination_type: 'volume',
      boot_index: index + Number(bootsAsWritten),
      delete_on_termination: false,
    }));
  const isLocal = written.some(
    ({ source_type = null, destination_type = null }) =>
      peek(source_type) === 'image' && peek(destination_type) === 'local',
  );
  const devices = [...written, ...volumes];
  if (!isLocal && (bootsAsWritten || volumes.length > 0)) return { block_device: devices };
  if (image === null) {
    throw node.mistake('This server has nothing to boot from.', 'Give it an image or a volume.');
  }
  if (isLocal || devices.length === 0) {
    return { ...imageInputs(node, image, false), block_device: devices };
  }
  const { image_id = null } = imageInputs(node, image, true);
  const root = {
    uuid: image_id,
    source_type: 'image',
    destination_type: 'local',
    boot_index: 0,
    delete_on_termination: true,
  };
  return { image_id, block_device: [root, ...devices] };
}
