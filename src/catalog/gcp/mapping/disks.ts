import { Call, type ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { member } from '../../../model/value.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { lastSegment } from '../../cloud/conversions.js';
import { snakeCased } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { earlyBoolean } from '../../written/written.js';
import { zoneOf } from './client.js';
import { gcp } from './names.js';
import { computeUrl, type GcpTypes } from './node.js';
import { regular } from './regular.js';

/** The relationship goes from the disk to the instance, whatever its name suggests. */
function attach(node: CloudNode, disk: Handle): void {
  for (const { target } of node.linksRunning('attach_disk', 'detach_disk')) {
    if (!target.is(gcp('Instance')) || earlyBoolean(node.config.written('boot'))) {
      throw node.mistake(
        'instance_connected_to_disk must go from a disk that is no boot disk to an instance.',
        'For a boot disk, give the instance a depends_on relationship to it.',
      );
    }
    const inputs = {
      disk: disk('self_link'),
      instance: target.attribute('selfLink'),
      device_name: disk('name'),
      zone: disk('zone'),
    };
    node.resource('google_compute_attached_disk', inputs, {
      part: target.key,
      importId({ inputs: known, property }) {
        const machine = pythonText(member(known, 'instance') ?? null).replace(
          /.*?(?=projects\/)/,
          '',
        );
        return `${machine}/${pythonText(property('name'))}`;
      },
    });
  }
}

function attributesOf(main: Handle, node: CloudNode): ExpressionMap {
  const attachment = {
    deviceName: main('name'),
    boot: node.config.take('boot'),
    mode: 'READ_WRITE',
    autoDelete: false,
    source: main('self_link'),
  };
  return {
    kind: 'compute#disk',
    zone: computeUrl(main('project'), '/zones/', main('zone')),
    sizeGb: new Call('concat', [main('size')]),
    gcp_disk: attachment,
    resource_id: attachment,
  };
}

function findImage(node: CloudNode): void {
  const { config, properties } = node;
  if (!isExternal(node)) {
    throw node.mistake(
      'An image that is uploaded from a file is not supported.',
      'Use google_storage_bucket_object and google_compute_image, by "provider:hashicorp/google".',
      'unsupported-operation',
    );
  }
  const family = properties.take('family');
  const name = config.take('image_name') ?? properties.take('resource_id');
  if ((family ?? name) === null) {
    throw node.mistake('With use_external_resource, an image needs a family or an image_name.');
  }
  const image = node.lookUp('google_compute_image', family === null ? { name } : { family }, {
    isPinned: true,
    importId({ property }) {
      const [, project, found] =
        /projects\/([^/]+)\/global\/images\/(.+)/.exec(pythonText(property('selfLink'))) ?? [];
      return project && found ? { project, name: found } : null;
    },
  });
  node.give({ name: image('name'), selfLink: image('self_link') });
}

export const disks: GcpTypes = {
  Volume: regular({
    resource: 'google_compute_disk',
    collection: 'zones/disks',
    description: 'Cloudify generated disk',
    fields: { image: 'image', size: 'size' },
    settings: {
      ...snakeCased('labels licenses provisionedIops provisionedThroughput sourceDisk'),
      ...snakeCased('physicalBlockSizeBytes'),
      type: { to: 'type', convert: lastSegment },
      sourceSnapshot: 'snapshot',
    },
    overwritten: 'name description',
    inputs: (node, inputs) => ({ ...inputs, zone: zoneOf(node) }),
    companions: attach,
    lookUp(node, name) {
      const disk = node.lookUp('google_compute_disk', { name, zone: zoneOf(node) });
      attach(node, disk);
      return disk;
    },
    attributes: attributesOf,
    notes:
      'To make it larger, edit `size`. `instance_connected_to_disk` adds a `google_compute_attached_disk`.',
  }),

  Image: {
    resource: 'data.google_compute_image',
    tested: 'planned',
    notes:
      'Only with `use_external_resource`. A `family` keeps its first answer until `--replace` asks again.',
    build: findImage,
  },

  Snapshot: {
    resource: 'google_compute_snapshot',
    creation: '',
    deletion: null,
    tested: 'planned',
    notes:
      "It makes nothing at install, as in the plugin. Its tasks belong to Cloudify's `snapshot` workflow, and `run` refuses them.",
    build: (node) => node.properties.ignore('disk_name'),
  },
};
