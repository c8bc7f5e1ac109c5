import { failure, warning } from '../../../model/diagnostic.js';
import type { ResourceObject, Subject } from '../../../model/driver.js';
import { brokenPromises, sameValue } from '../../../model/equality.js';
import { formatPath } from '../../../model/path.js';
import { mapOf, type ValueMap } from '../../../model/value.js';
import { listAt, textAt } from './fields.js';
import { knownManifest, targetOf } from './inputs.js';
import { isTerminating, type LiveObjects } from './live-objects.js';
import { describeName } from './object-name.js';
import { readinessOf } from './readiness.js';
import {
  defaultManager,
  hasManager,
  isPreexisting,
  liveValue,
  notesOf,
  recordOf,
  storedValue,
} from './record.js';
import { validateInputs } from './validation.js';

export async function readObject(
  objects: LiveObjects,
  subject: Subject,
  prior: ResourceObject,
): Promise<ResourceObject | null> {
  const { inputs } = prior;
  const name = targetOf(inputs);
  const live = await objects.named(name);
  if (!live || isTerminating(live)) return null;

  const notes = notesOf(prior);
  if (!notes.isAwaited && isSameVersion(live, prior)) return prior;
  // Only an interrupted create has no uid.
  const uid = textAt(prior.value, 'uid');
  if (uid === undefined && !bearsMarkOf(live, notes.manager)) return null;
  const isAnother = uid !== undefined && uid !== textAt(live, 'metadata', 'uid');
  if (isAnother && !isPreexisting(prior)) {
    const message = `${describeName(name)} was deleted and made anew by someone else, so it will not be deleted.`;
    subject.warn(warning('object-recreated', message));
  }

  const value = liveValue(inputs, live, isPreexisting(prior) || isAnother, notes.manager);
  const changed = brokenPromises(prior.value['manifest'] ?? null, value.manifest);
  const suspect = [...notes.drifted, ...changed];
  const isAsWritten = suspect.length === 0 || sameValue(value.manifest, knownManifest(inputs));
  const drifted = isAsWritten
    ? []
    : [...new Map(suspect.map((it) => [formatPath(it), it])).values()];
  const isAwaited = notes.isAwaited && (await readinessOf(objects, live)).kind !== 'ready';
  return recordOf(inputs, value, { manager: notes.manager, drifted, isAwaited });
}

function isSameVersion(live: ValueMap, { value }: ResourceObject): boolean {
  return ['uid', 'resourceVersion'].every((field) => {
    const text = textAt(live, 'metadata', field);
    return text !== undefined && text === textAt(value, 'object', 'metadata', field);
  });
}

/** An apply leaves its manager's name, unless it sets nothing but the object's own. */
function bearsMarkOf(live: ValueMap, manager: string): boolean {
  const entries = listAt(live, 'metadata', 'managedFields');
  return hasManager(live, manager) || entries.every((entry) => textAt(entry, 'subresource'));
}

export function lookUpObject(objects: LiveObjects, inputs: ValueMap): Promise<ResourceObject> {
  return requireObject(objects, inputs, true);
}

export async function importObject(objects: LiveObjects, id: string): Promise<ResourceObject> {
  const pairs = id.split(/,(?=\w+=)/).map((pair) => /^(\w+)=(.*)$/.exec(pair) ?? []);
  const { apiVersion, kind, name, namespace, ...others } = mapOf(
    pairs.map(([, key = '', text = '']) => [key, text]),
  );
  if (!apiVersion || !kind || !name || Object.keys(others).length > 0) {
    throw failure('invalid-id', `"${id}" does not name a Kubernetes object.`, {
      hint: 'Write apiVersion=v1,kind=ConfigMap,namespace=NAMESPACE,name=NAME.',
    });
  }
  const manifest = { apiVersion, kind, metadata: { name, namespace: namespace ?? null } };
  return requireObject(objects, validateInputs({ manifest }), false);
}

/** An external object stays somebody else's. Fields that differ from the inputs count as drift. */
export async function adoptObject(objects: LiveObjects, inputs: ValueMap): Promise<ResourceObject> {
  const found = await requireObject(objects, inputs, textAt(inputs, 'if_exists') === 'leave');
  const value = storedValue(found);
  const drifted = brokenPromises(knownManifest(inputs), value.manifest);
  return recordOf(inputs, value, { ...notesOf(found), drifted });
}

async function requireObject(
  objects: LiveObjects,
  inputs: ValueMap,
  preexisting: boolean,
): Promise<ResourceObject> {
  const name = targetOf(inputs);
  const live = await objects.named(name, true);
  if (!live) {
    const served = await objects.servedKind(name);
    const place = served?.isNamespaced ? ` in the namespace "${name.namespace}"` : '';
    const cause = served ? '' : ': the cluster does not serve that kind';
    throw failure('not-found', `${describeName(name)} does not exist${place}${cause}.`, {
      path: ['manifest', 'metadata', 'name'],
    });
  }
  const notes = { manager: defaultManager, drifted: [], isAwaited: false };
  return recordOf(inputs, liveValue(inputs, live, preexisting, defaultManager), notes);
}
