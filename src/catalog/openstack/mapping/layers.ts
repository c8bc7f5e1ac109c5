import type { Instance } from '../../../model/topology.js';
import { Fields, type Notice } from '../../cloud/fields.js';
import { withKwargs } from '../../cloud/kwargs.js';
import { propertyOf, type Written } from '../../written/written.js';
import { isOlder, olderProperty } from './spellings.js';

/** The inputs of the creating operation go over the property, one level deep. */
export function configOf(instance: Instance, creation: Fields, notice: Notice): Fields {
  const input = (name: string): Written[] => (creation.has(name) ? [creation.written(name)] : []);
  const layers = isOlder(instance)
    ? [propertyOf(instance, olderProperty(instance) ?? 'resource_config')]
    : withKwargs([propertyOf(instance, 'resource_config'), ...input('resource_config')]);
  return new Fields([...layers, ...input('args')], notice);
}
