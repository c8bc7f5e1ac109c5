import { snakeCased } from '../../cloud/field-table.js';
import type { Finder } from './finding.js';
import type { OpenstackTypes } from './node.js';
import { regular } from './regular.js';

/** A new image under an old name must not replace the servers and volumes that came from the old one. */
export const imageFinder: Finder = { type: 'openstack_images_image_v2', isLive: false };

export const images: OpenstackTypes = {
  Image: regular({
    resource: imageFinder.type,
    notes:
      'One that is not external needs an `image_url`, which the provider downloads and then uploads. An external one that is found by name stays the same until `--replace` names it.',
    word: 'image',
    name: 'name',
    finder: imageFinder,
    fields: {
      ...snakeCased('name container_format disk_format tags visibility protected properties'),
      is_protected: 'protected',
      min_disk: 'min_disk_gb',
      min_ram: 'min_ram_mb',
    },
    // Glance's default. The provider's is private.
    defaults: { visibility: 'shared' },
    // The provider's default for it is in the home folder of whoever plans.
    ignoreChanges: ['image_cache_path'],
    inputs(node, inputs) {
      const url = node.properties.take('image_url');
      if (url !== null) return { ...inputs, image_source_url: url };
      const hint = 'Set image_url. To refer to an image that exists, set use_external_resource.';
      throw node.mistake('The provider cannot make an image that has no data.', hint);
    },
    idleTasks: 'start',
  }),
};
