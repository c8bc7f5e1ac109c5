import { lift } from './secret.js';
import { isMap, member, type Value } from './value.js';

/**
 * `stack_outputs(map)` is a CloudFormation stack's outputs as the list that its API gives. The API
 * promises no order and the provider keeps none, so they are in the order of their keys.
 */
export function stackOutputs([outputs = null]: readonly Value[]): Value {
  const listed = (map: Value = null): Value =>
    isMap(map)
      ? Object.keys(map)
          .toSorted()
          .map((key) => ({ OutputKey: key, OutputValue: member(map, key) ?? null }))
      : null;
  return isMap(outputs) ? listed(outputs) : lift([outputs], ([map]) => listed(map));
}
