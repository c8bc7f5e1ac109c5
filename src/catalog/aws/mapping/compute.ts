import { addresses } from './addresses.js';
import { images } from './images.js';
import { instances } from './instances.js';
import { interfaces } from './interfaces.js';
import { keyPairs } from './key-pairs.js';
import type { AwsTypes } from './node.js';
import { spot } from './spot.js';
import { volumes } from './volumes.js';

export const compute: AwsTypes = {
  ...instances,
  ...interfaces,
  ...addresses,
  ...images,
  ...keyPairs,
  ...volumes,
  ...spot,
};
