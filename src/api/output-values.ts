import { knownPart } from '../formats/terraform-values.js';
import { holdsSecret } from '../model/secret.js';
import type { ValueType } from '../model/shape.js';
import type { StoredOutputs } from '../model/state.js';
import { mapChildren, mapMembers, mapOf, meaningOf, type Value } from '../model/value.js';

/** JSON, in which a number too long for JavaScript's is an object with its decimal text. */
export type ExactJson =
  | null
  | boolean
  | number
  | string
  | { readonly kind: 'exact'; readonly text: string }
  | readonly ExactJson[]
  | { readonly [key: string]: ExactJson };

export type OutputValues = {
  readonly [name: string]: {
    readonly value: ExactJson;
    /** As Terraform writes a type in JSON. */
    readonly type: ValueType;
    readonly sensitive: boolean;
  };
};

export function outputValues(outputs: StoredOutputs, showSensitive: boolean): OutputValues {
  const own = Object.entries(outputs).filter(([, { kind }]) => kind !== 'component');
  return mapMembers(mapOf(own), ({ value, type }) => ({
    value: plainJson(value, showSensitive),
    type,
    sensitive: holdsSecret(value),
  }));
}

export function plainJson(value: Value, showSensitive: boolean): ExactJson {
  const plain = (part: Value): Value => mapChildren(meaningOf(part), plain);
  return plain(knownPart(value, showSensitive)) as ExactJson;
}
