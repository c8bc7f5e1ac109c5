import { withUnknowns } from '../../formats/foreign/masks.js';
import { conceal, holdsSecret } from '../../model/secret.js';
import {
  childrenOf,
  mapMembers,
  mapOf,
  unknown,
  type Value,
  type ValueMap,
} from '../../model/value.js';
import { at, membersAt, plainAt } from './fields.js';

/** What a module holds: outputs by name, and `{provider, values}` by address. */
export type Contents = {
  readonly outputs: ValueMap;
  readonly objects: ValueMap;
  readonly data: ValueMap;
};

export const noContents: Contents = { outputs: {}, objects: {}, data: {} };

/** Takes the `values` of a state, as `show -json` prints it. */
export function contentsOf(values: Value): Contents {
  const resources = resourcesIn(at(values, 'root_module'));
  const ofMode = (mode: string): ValueMap =>
    mapOf(
      resources
        .filter((it) => plainAt(it, 'mode') === mode)
        .map((it) => [
          keyOf(it, 'deposed_key'),
          { provider: plainAt(it, 'provider_name'), values: at(it, 'values') },
        ]),
    );
  const outputs = mapMembers(membersAt(values, 'outputs'), (output) =>
    outputOf(at(output, 'value'), plainAt(output, 'type'), plainAt(output, 'sensitive') === true),
  );
  return { outputs, objects: ofMode('managed'), data: ofMode('data') };
}

/** What a plan will leave, with each thing that it does on the way, by address. */
export function outcomeOf(plan: ValueMap): Contents & { readonly changes: ValueMap } {
  const all = childrenOf(at(plan, 'resource_changes'));
  const managed = all.filter((it) => plainAt(it, 'mode') === 'managed');
  const left = (changes: readonly Value[]): ValueMap =>
    mapOf(
      changes
        .filter((it) => !['delete', 'forget'].includes(actionsOf(at(it, 'change'))))
        .map((it) => [
          keyOf(it, 'deposed'),
          { provider: plainAt(it, 'provider_name'), values: afterOf(at(it, 'change')) },
        ]),
    );
  const outputs = Object.entries(membersAt(plan, 'output_changes'))
    .filter(([, change]) => actionsOf(change) !== 'delete')
    .map(([name, change]) => {
      const planned = at(plan, 'planned_values', 'outputs', name);
      const type = plainAt(planned, 'type') ?? unknown;
      return [
        name,
        outputOf(afterOf(change), type, plainAt(planned, 'sensitive') === true),
      ] as const;
    });
  const { data } = contentsOf(at(plan, 'prior_state', 'values'));
  return {
    outputs: mapOf(outputs),
    objects: left(managed),
    data: { ...data, ...left(all.filter((it) => plainAt(it, 'mode') === 'data')) },
    changes: mapOf(managed.filter(isEventful).map((it) => [keyOf(it, 'deposed'), changeOf(it)])),
  };
}

export function changesOutputs(plan: ValueMap): boolean {
  return Object.values(membersAt(plan, 'output_changes')).some((it) => actionsOf(it) !== 'no-op');
}

/** The addresses of the objects that the plan's own refresh has found gone. */
export function vanishedIn(plan: ValueMap): string[] {
  return childrenOf(at(plan, 'resource_drift'))
    .filter((it) => plainAt(it, 'mode') === 'managed' && actionsOf(at(it, 'change')) === 'delete')
    .map((it) => keyOf(it, 'deposed'));
}

function isEventful(it: Value): boolean {
  const isRecorded = at(it, 'previous_address') !== null || at(it, 'change', 'importing') !== null;
  return isRecorded || actionsOf(at(it, 'change')) !== 'no-op';
}

function changeOf(it: Value): ValueMap {
  return {
    actions: plainAt(it, 'change', 'actions'),
    provider: plainAt(it, 'provider_name'),
    before: at(it, 'change', 'before'),
    replace_paths: plainAt(it, 'change', 'replace_paths') ?? [],
    previous_address: plainAt(it, 'previous_address'),
    importing: at(it, 'change', 'importing'),
  };
}

/** As `terraform output -json` gives it, which is what Cloudify's plugin keeps. */
function outputOf(value: Value, type: Value, sensitive: boolean): ValueMap {
  return { sensitive, type, value: sensitive && !holdsSecret(value) ? conceal(value) : value };
}

function afterOf(change: Value): Value {
  return withUnknowns(at(change, 'after'), plainAt(change, 'after_unknown'));
}

function actionsOf(change: Value): string {
  return childrenOf(plainAt(change, 'actions'))
    .filter((it) => typeof it === 'string')
    .join();
}

function resourcesIn(module: Value): Value[] {
  return [
    ...childrenOf(at(module, 'resources')),
    ...childrenOf(at(module, 'child_modules')).flatMap(resourcesIn),
  ];
}

function keyOf(resource: Value, deposedKey: string): string {
  const [address, deposed] = [plainAt(resource, 'address'), plainAt(resource, deposedKey)];
  if (typeof address !== 'string')
    throw new Error('The program has shown a resource with no address.');
  return typeof deposed === 'string' ? `${address} (deposed ${deposed})` : address;
}
