import type { ResourceObject } from '../../../model/driver.js';
import type { ManifestValue } from '../../../model/kubernetes.js';
import { startsWithPath, type Path } from '../../../model/path.js';
import { reveal } from '../../../model/secret.js';
import { unknown, type Value, type ValueMap } from '../../../model/value.js';
import { listAt, mapAt, plainAt, textAt } from './fields.js';
import { knownManifest, placedManifest } from './inputs.js';
import { project } from './projection.js';
import { concealLike } from './secret-data.js';

export const schemaVersion = 1;
export const defaultManager = 'topoplan';

export interface Notes {
  readonly manager: string;
  /** Where the live object may differ from what its inputs would make of it. */
  readonly drifted: readonly Path[];
  /** Whether it has not been seen ready since a step began to wait for it. */
  readonly isAwaited: boolean;
  /** Of a planned creation: whether its name is still held by an object that is being deleted. */
  readonly isBlocked?: boolean;
}

export function notesOf({ memo }: ResourceObject): Notes {
  return {
    manager: textAt(memo, 'manager') ?? defaultManager,
    drifted: listAt(memo, 'drifted') as readonly Path[],
    isAwaited: plainAt(memo, 'isAwaited') === true,
    isBlocked: plainAt(memo, 'isBlocked') === true,
  };
}

export function isPreexisting({ value }: ResourceObject): boolean {
  return plainAt(value, 'preexisting') === true;
}

/** Whether it was there before, and its inputs say not to touch it. */
export function isLeftAlone(object: ResourceObject, inputs = object.inputs): boolean {
  return isPreexisting(object) && textAt(inputs, 'if_exists') === 'leave';
}

/** Puts a value, which may be plain, under the concealment of its inputs. */
export function recordOf(
  inputs: ValueMap,
  value: ManifestValue<Value>,
  notes: Notes,
): ResourceObject {
  const model = inputs['manifest'] ?? null;
  const { manager, drifted, isAwaited, isBlocked } = notes;
  return {
    inputs,
    value: {
      ...value,
      manifest: concealLike(value.manifest, model),
      object: concealLike(value.object, model),
    },
    memo: {
      ...(manager !== defaultManager && { manager }),
      ...(drifted.length > 0 && { drifted: outsideSecrets(drifted, model) }),
      ...(isAwaited && { isAwaited }),
      ...(isBlocked && { isBlocked }),
    },
    schemaVersion,
  };
}

/** The keys of a secret map are secret too. */
function outsideSecrets(paths: readonly Path[], manifest: Value): Path[] {
  const secrets = reveal(manifest).paths;
  return paths.map((path) => secrets.find((secret) => startsWithPath(path, secret)) ?? path);
}

export function storedValue({ value }: ResourceObject): ManifestValue<Value> {
  const { manifest = null, uid = null, preexisting = null, object = null } = value;
  return { manifest, uid, preexisting, object };
}

/** As far as the inputs tell. */
export function localValue(
  inputs: ValueMap,
  preexisting: Value,
  isNamespaced?: boolean,
): ManifestValue<Value> {
  const manifest = placedManifest(inputs, isNamespaced);
  return { manifest, uid: unknown, preexisting, object: unknown };
}

export function liveValue(
  inputs: ValueMap,
  live: ValueMap,
  preexisting: boolean,
  manager: string,
): ManifestValue<Value> {
  return {
    manifest: project(live, knownManifest(inputs), manager),
    uid: plainAt(live, 'metadata', 'uid'),
    preexisting,
    object: withoutManagers(live),
  };
}

export function withoutManagers(live: ValueMap): ValueMap {
  const { managedFields: _, ...metadata } = mapAt(live, 'metadata');
  return { ...live, metadata };
}

export function hasManager(live: ValueMap, manager: string): boolean {
  return listAt(live, 'metadata', 'managedFields').some((it) => textAt(it, 'manager') === manager);
}
