import type { Level, Objection, Resource, ResourceRule } from '../kit/index.js';
import { lesserStores, stores } from './data-stores.js';
import { isObject } from './field.js';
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
    if (action !== 'delete' && action !== 'replace' && action !== 'update') return undefined;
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
  const { type, action } = resource;
  if (action === 'update' || (!stores.has(type) && !lesserStores.has(type))) return [];
  const before = fieldsOf(resource, resource.before);
  if (type === 'aws_cloudwatch_log_group' && before.get('skip_destroy').isTrue) return [];
  const isReplica = type === 'aws_db_instance' && !before.get('replicate_source_db').isUnset;
  const level = stores.has(type) && !isReplica ? 'mandatory' : 'advisory';
  return [{ what: 'a resource that holds data, and the data with it', level }];
}

/** An update loses the objects that a release's chart no longer renders. */
function objectLosses(resource: Resource): Loss[] {
  if (resource.action !== 'update') {
    const objects = objectsOf(resource, 'before');
    // An object or release that was there before us is never deleted.
    return objects.length > 0 && resource.before?.['preexisting'] === true
      ? []
      : objects.flatMap(lossOf);
  }
  if (resource.type !== 'helm_release') return [];
  const kept = resource.after?.['objects'];
  if (!isObject(kept)) return [];
  return objectsOf(resource, 'before')
    .filter(({ body }) => !Object.hasOwn(kept, String(body.path.at(-1))))
    .flatMap(lossOf);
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
  const isInRelease = body.resource.type === 'helm_release';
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
