import { PbfWriter } from 'pbf';
import type { PulumiEntry, SurveyedResource } from '../../model/survey.js';
import { isList, isMap, mapOf, member, type Value, type ValueMap } from '../../model/value.js';
import type { Fields } from '../../plugin/protobuf.js';
import type { Struct } from '../../plugin/struct.js';
import type { Exhibit } from './exhibit.js';
import { wireMap } from './wire-value.js';

/** An entry of a Pulumi state, as Pulumi itself would show it. */
export function stateExhibit(resource: SurveyedResource, entry: PulumiEntry): Exhibit {
  const { urn, inputs, rest } = entry;
  const [parent = ''] = textsOf([member(rest, 'parent') ?? null]);
  const byProperty = member(rest, 'propertyDependencies');
  return {
    urn,
    type: resource.type,
    name: resource.name,
    inputs: withoutInternalKeys(inputs),
    outputs: withoutInternalKeys(resource.after ?? {}),
    options: optionsOf(rest, parent),
    parent,
    // A reference is the provider's URN, and its id after the last `::`.
    provider: resource.provider.split('::').slice(0, -1).join('::'),
    dependencies: () => ({
      all: textsOf(member(rest, 'dependencies')),
      byProperty: Object.entries(isMap(byProperty) ? byProperty : {}).map(([key, urns]) => [
        key,
        textsOf(urns),
      ]),
    }),
  };
}

function withoutInternalKeys(properties: ValueMap): Struct {
  return wireMap(mapOf(Object.entries(properties).filter(([key]) => !key.startsWith('__'))));
}

function optionsOf(rest: ValueMap, parent: string): Fields {
  return {
    1: member(rest, 'protect') === true,
    2: textsOf(member(rest, 'ignoreChanges')),
    5: textsOf(member(rest, 'additionalSecretOutputs')),
    6: textsOf(member(rest, 'aliases')),
    7: encodeTimeouts(member(rest, 'customTimeouts')),
    8: parent,
  };
}

/** `CustomTimeouts`: three doubles, in seconds. */
function encodeTimeouts(timeouts: Value | undefined): Uint8Array {
  const writer = new PbfWriter();
  for (const [index, key] of ['create', 'update', 'delete'].entries()) {
    const seconds = isMap(timeouts) ? member(timeouts, key) : undefined;
    if (typeof seconds === 'number') writer.writeDoubleField(index + 1, seconds);
  }
  return writer.finish();
}

function textsOf(list: Value | undefined): string[] {
  return isList(list) ? list.filter((item) => typeof item === 'string') : [];
}
