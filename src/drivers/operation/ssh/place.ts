import { sameValue } from '../../../model/equality.js';
import { placeMembers, sshInput } from '../../../model/fabric-env.js';
import { valueAt, type Path } from '../../../model/path.js';
import { reveal } from '../../../model/secret.js';
import type { Value, ValueMap } from '../../../model/value.js';
import { membersAt } from '../fields.js';

/** Where install operations have come to be for another host. No update could carry them there. */
export function movedOperations(prior: ValueMap, inputs: ValueMap): Path[] {
  const before = membersAt(prior, 'install');
  const paths = Object.keys(membersAt(inputs, 'install'))
    .filter((key) => Object.hasOwn(before, key))
    .flatMap((key) => placeMembers.map((name) => ['install', key, 'inputs', sshInput, name]));
  const at = (map: ValueMap, path: Path): Value => reveal(valueAt(map, path) ?? null).value;
  return paths.filter((path) => !sameValue(at(prior, path), at(inputs, path)));
}
