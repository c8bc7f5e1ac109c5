import { failure } from '../../model/diagnostic.js';
import type {
  Applied,
  ApplyRequest,
  Planned,
  ResourceObject,
  Subject,
} from '../../model/driver.js';
import { sameValue } from '../../model/equality.js';
import { keepPrior } from '../../model/ignored-changes.js';
import { conceal } from '../../model/secret.js';
import type { ValueMap } from '../../model/value.js';
import type { Disk, Place } from './disk.js';
import { plainAt, textAt } from './fields.js';
import { bytesOf, holds, observed, validateFile, valueFor } from './file-value.js';
import { objectOf, type Proposal, type ResourceType } from './resource-type.js';

/** Whether the file was there before, just as it is wanted. It is then never touched. */
export function isBorrowed({ memo }: ResourceObject): boolean {
  return plainAt(memo, 'borrowed') === true;
}

/** A file on this machine. The memo's `written` is the absolute path at which it was made. */
export class FileResource implements ResourceType {
  readonly #disk: Disk;

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  validate(inputs: ValueMap): ValueMap {
    return validateFile(inputs);
  }

  claim(inputs: ValueMap): string | undefined {
    return this.#placeOf(inputs)?.path;
  }

  async read(prior: ResourceObject): Promise<ResourceObject | null> {
    const place = this.#placeOf(prior.inputs);
    const found = place && (await this.#disk.read(place));
    if (!place || !found) return null;
    if (!holds(found, prior.value) && !mayDiffer(prior, place)) return null;
    if (isBorrowed(prior)) return prior;
    return { ...prior, value: observed(found, prior.value), memo: { written: place.path } };
  }

  /** Nobody knows yet whether the content is a secret. */
  async import(path: string): Promise<ResourceObject> {
    const place = { path: this.#disk.resolve(path), usesSudo: false };
    const found = await this.#disk.read(place);
    if (!found) throw failure('missing-file', `There is no file ${path}.`);
    const value = observed(found, valueFor({ path }));
    const content = conceal(value['content'] ?? null);
    return objectOf({ path }, { ...value, content }, { written: place.path });
  }

  async plan(_subject: Subject, proposal: Proposal): Promise<Planned> {
    const { prior, inputs, ignoreChanges, isVacated } = proposal;
    const place = this.#placeOf(inputs);
    if (!prior) {
      const value = valueFor(inputs);
      const found = place && !isVacated ? await this.#disk.read(place) : undefined;
      if (!place || !found) return { object: objectOf(inputs, value), replacePaths: [] };
      const isSame = isKey(inputs) ? holds(found, value) : sameValue(observed(found, value), value);
      if (!isSame) throw taken(place);
      return { object: objectOf(inputs, value, { borrowed: true }), replacePaths: [] };
    }
    const value = keepPrior(valueFor(inputs), prior.value, ignoreChanges);
    const object = objectOf(inputs, value, prior.memo);
    if (!place || place.path !== this.claim(prior.inputs))
      return { object, replacePaths: [['path']] };
    if (isBorrowed(prior) && !sameValue(value, prior.value)) throw taken(place);
    return { object, replacePaths: [] };
  }

  async apply({ prior, planned }: ApplyRequest): Promise<Applied> {
    const object = planned?.object ?? prior;
    const place = object && this.#placeOf(object.inputs);
    if (!object || !place) throw new Error('A file was applied without its path.');
    if (planned && isBorrowed(object)) return { object, diagnostics: [] };
    // The plan may be old, or made without a refresh.
    const isOurs = prior !== null && (await this.read(prior)) !== null;
    if (!planned) {
      if (isOurs) await this.#disk.remove(place, hasOwnFolder(object.inputs));
      return { object: null, diagnostics: [] };
    }
    const { inputs, value } = object;
    await this.#disk.write(place, {
      bytes: bytesOf(value) ?? Buffer.of(),
      mode: textAt(value, 'mode') ?? '',
      owner: textAt(value, 'owner') ?? '',
      isNew: !isOurs,
      makesFolder: isKey(inputs) || hasOwnFolder(inputs),
    });
    return { object: objectOf(inputs, value, { written: place.path }), diagnostics: [] };
  }

  #placeOf(inputs: ValueMap): Place | undefined {
    const path = textAt(inputs, 'path');
    const usesSudo = plainAt(inputs, 'use_sudo') === true;
    return path === undefined ? undefined : { path: this.#disk.resolve(path), usesSudo };
  }
}

function hasOwnFolder(inputs: ValueMap): boolean {
  return plainAt(inputs, 'has_own_folder') === true;
}

function isKey(inputs: ValueMap): boolean {
  return plainAt(inputs, 'is_key') === true;
}

/**
 * Whether a file with other content is still the resource's. Another key at a key's path is
 * somebody's only copy, and a path that leads elsewhere today was never written to.
 */
function mayDiffer({ inputs, memo }: ResourceObject, { path }: Place): boolean {
  return !isKey(inputs) && textAt(memo, 'written') === path;
}

function taken({ path }: Place): Error {
  return failure('file-exists', `${path} exists, and this node did not write it.`, {
    path: ['path'],
    hint: 'Choose another path, move the file away, or take it over with "topoplan import".',
  });
}
