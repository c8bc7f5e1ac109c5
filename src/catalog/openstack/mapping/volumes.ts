import type { Expression } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { SchemaTable } from '../../cloud/cloud-type.js';
import { computed, snakeCased } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { byPath, linksTo, related, type OpenstackTypes } from './node.js';
import { regular } from './regular.js';

const resource = 'openstack_blockstorage_volume_v3';

const attachmentTable: SchemaTable = {
  type: 'openstack_compute_volume_attach_v2',
  fields: snakeCased('instance_id volume_id device multiattach'),
};

function attach(node: CloudNode, volume_id: Expression): void {
  node.inputsOf('start');
  node.properties.ignore('boot');
  const device = computed(
    (name = null) => (name === 'auto' ? null : name),
    node.properties.take('device_name'),
  );
  // Nova attaches such a volume only if it is told.
  const multiattach = node.config.take('multiattach');
  for (const { target, isGiven } of linksTo(node, 'Server', ['attach_volume'], ['detach_volume'])) {
    if (isGiven) continue;
    node.resource(
      attachmentTable.type,
      { instance_id: target.attribute('id'), volume_id, device, multiattach },
      {
        part: target.key,
        importId: byPath('instance_id', 'volume_id'),
        // A hypervisor may choose another name, and the provider cannot change it.
        ignoreChanges: ['device'],
      },
    );
  }
}

export const volumes: OpenstackTypes = {
  Volume: regular({
    resource,
    notes:
      'Its snapshots are not deleted with it, so Cinder refuses to delete one that has any. `device_name` counts only when it is attached.',
    word: 'volume',
    name: 'name',
    finder: { type: resource },
    fields: {
      ...snakeCased(
        'name description size availability_zone snapshot_id volume_type metadata image_id multiattach',
      ),
      imageRef: 'image_id',
      source_volid: 'source_vol_id',
      consistencygroup_id: 'consistency_group_id',
      project_id: { ignored: "Cinder makes a volume in the login's project, whatever this says." },
    },
    tables: [attachmentTable],
    inputs(node, inputs) {
      const [image] = related(node, 'Image');
      return image ? { ...inputs, image_id: image.attribute('id') } : inputs;
    },
    links: attach,
    attributes: (main, node) => ({
      size: main('size'),
      ...(!isExternal(node) && { availability_zone: main('availability_zone') }),
    }),
  }),
};
