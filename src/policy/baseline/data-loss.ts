import type { Level, Objection, Resource, ResourceRule } from '../kit/index.js';
import { lesserStores, stores } from './data-stores.js';
import { objectsOf, type KubernetesObject } from './kubernetes-objects.js';
import { fieldsOf } from './translation.js';

interface Loss {
  readonly what: string;
  readonly level: Level;
}

export const dataLoss: ResourceRule = {
  level: 'mandatory',
  description: 'Nothing that holds data is deleted or replaced.',
  check(resource, { isDestroy }) {
    const { mode, action } = resource;
    if (mode !== 'managed') return undefined;
    if (action !== 'delete' && action !== 'replace') return undefined;
    const verb = action === 'replace' ? 'replaces' : 'deletes';
    const advice = isDestroy
      ? 'Back up what you still need.'
      : 'Undo the change, or back the data up and waive this rule.';
    return [...storeLosses(resource), ...objectLosses(resource)].map(
      ({ what, level }): Objection => ({
        reason: `This ${verb} ${what}. ${advice}`,
        level: isDestroy ? 'advisory' : level,
      }),
    );
  },
};

function storeLosses(resource: Resource): Loss[] {
  const { type } = resource;
  if (!stores.has(type) && !lesserStores.has(type)) return [];
  const before = fieldsOf(resource, resource.before);
  if (type === 'aws_cloudwatch_log_group' && before.get('skip_destroy').isTrue) return [];
  const isReplica = type === 'aws_db_instance' && !before.get('replicate_source_db').isUnset;
  const level = stores.has(type) && !isReplica ? 'mandatory' : 'advisory';
  return [{ what: 'a resource that holds data, and the data with it', level }];
}

function objectLosses(resource: Resource): Loss[] {
  // An object that was there before us is never deleted.
  return resource.before?.['preexisting'] === true
    ? []
    : objectsOf(resource, 'before').flatMap(lossOf);
}

const contents = new Map([
  ['PersistentVolumeClaim', 'the data in its volume'],
  ['PersistentVolume', 'the way to its data'],
  ['Namespace', 'every object and claim in it'],
  ['CustomResourceDefinition', 'every object of its kind'],
]);

function lossOf({ kind, body }: KubernetesObject): Loss[] {
  const content = contents.get(kind);
  if (content === undefined) return [];
  const metadata = body.get('metadata');
  // A release's object has nothing but its manifest.
  const isInRelease = Object.keys(body.resource.before ?? {}).join() === 'manifest';
  if (isInRelease && metadata.get('annotations').get('helm.sh/resource-policy').text === 'keep') {
    return [];
  }
  const isRetained =
    kind === 'PersistentVolume' &&
    (body.get('spec').get('persistentVolumeReclaimPolicy').text ?? 'Retain') === 'Retain';
  const name = [kind, ...metadata.get('name').texts].join(' ');
  return [
    { what: `the ${name}, and ${content} with it`, level: isRetained ? 'advisory' : 'mandatory' },
  ];
}
