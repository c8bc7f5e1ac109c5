import type { PlanRequest } from '../../../model/driver.js';
import { startsWithPath } from '../../../model/path.js';
import { reveal } from '../../../model/secret.js';
import type { Value, ValueMap } from '../../../model/value.js';
import type { Fields } from '../../../plugin/protobuf.js';
import { ignoreInConfig, resolveIgnored, type IgnoredPath } from '../change/ignored-paths.js';
import { writeDynamicValue } from '../protocol/dynamic-value.js';
import { notesOf } from '../resource-object.js';
import { complete, type Schema } from '../schema.js';
import { tag } from '../values/dynamic.js';

/** What a provider is told that the user wants. Plan and apply must send the same. */
export interface Configuration {
  /** Plain, with its secrets concealed. */
  readonly value: ValueMap;
  readonly tagged: Value;
  readonly ignored: readonly IgnoredPath[];
}

export function configurationOf(schema: Schema, request: PlanRequest): Configuration {
  const { prior, inputs, ignoreChanges } = request;
  const whole = complete(schema.fields, inputs);
  const ignored = prior ? resolveIgnored(schema, ignoreChanges) : [];
  const value = prior ? ignoreInConfig(schema, whole, prior.value, ignored) : whole;
  // A dynamic value taken from the prior keeps the type that it has there.
  const slots = notesOf(prior).slots.filter((slot) =>
    ignored.some(({ path }) => startsWithPath(slot.path, path)),
  );
  return { value, tagged: tag(schema.type, reveal(value).value, slots), ignored };
}

/** Validated inputs or settings as a `DynamicValue`. */
export function writeInputs(schema: Schema, inputs: ValueMap): Fields {
  const whole = complete(schema.fields, reveal(inputs).value);
  return writeDynamicValue(schema.type, tag(schema.type, whole));
}
