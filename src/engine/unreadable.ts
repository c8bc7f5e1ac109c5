import { warning } from '../model/diagnostic.js';
import type { ResourceObject } from '../model/driver.js';
import { sameValue } from '../model/equality.js';
import { isKnown, isNull } from '../model/secret.js';
import { mapOf, member, type Value, type ValueMap } from '../model/value.js';
import { propose, type Case } from './proposal.js';
import { keepSecrets } from './secrecy.js';

/**
 * An imported object as it would be had it been created from its inputs. An import leaves null what
 * its provider cannot read back. Such an attribute is told by its keeping, through a read, whatever
 * state says of it. It gets its planned value, with a warning if the blueprint gives that.
 */
export async function withUnreadable(it: Case, object: ResourceObject): Promise<ResourceObject> {
  const { resource, subject, link, inputs } = it;
  // A creation ignores no changes.
  const lifecycle = { ...resource.lifecycle, ignoreChanges: [] };
  const { object: planned } = await propose(
    { ...it, resource: { ...resource, lifecycle } },
    object,
  );
  const lacking = Object.entries(planned.value).filter(
    ([name, value]) => isNull(at(object.value, name)) && isKnown(value) && !isNull(value),
  );
  if (lacking.length === 0) return object;
  const trial = { ...object, value: { ...object.value, ...mapOf(lacking) } };
  const read = await (await link.open()).read(subject, trial);
  if (!read) return object;
  const assumed = lacking
    .filter(([name, value]) => !isNull(at(inputs, name)) && sameValue(value, at(read.value, name)))
    .map(([name]) => name);
  if (assumed.length > 0) {
    const message = `An import does not read ${assumed.join(', ')}. The blueprint is taken to be right.`;
    subject.warn(warning('assumed-attributes', message));
  }
  return keepSecrets(read, trial, 'always');
}

function at(map: ValueMap, name: string): Value {
  return member(map, name) ?? null;
}
