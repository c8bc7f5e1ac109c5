import * as v from 'valibot';
import type { ForeignDocument, ForeignResource } from '../../model/document.js';
import { groupBy } from '../../model/grouping.js';
import { conceal } from '../../model/secret.js';
import {
  isList,
  isMap,
  mapChildren,
  mapMembers,
  type Value,
  type ValueMap,
} from '../../model/value.js';
import { keyText, objectAddress } from './addresses.js';
import { assemble, concealedWhole, storedOutputs } from './assembly.js';
import { at, each, edited, listAt, type Edit } from './editing.js';
import { concealUnmarked, copyConcealer } from './secrecy.js';
import { mapSchema, nameSchema, type Source } from './source.js';
import { storedObject } from './terraform-state.js';

const instanceSchema = v.object({
  index_key: v.optional(v.union([v.string(), v.number()])),
  status: v.optional(v.string()),
  deposed: v.optional(v.string()),
  /** OpenTofu names the provider here when the provider has instances. */
  provider: v.optional(v.string()),
  attributes: mapSchema,
  dependencies: v.nullish(v.array(v.string()), []),
});

const fileSchema = v.object({
  outputs: v.nullish(mapSchema, {}),
  resources: v.nullable(
    v.array(
      v.object({
        module: v.optional(v.string()),
        mode: v.picklist(['managed', 'data']),
        type: nameSchema,
        name: nameSchema,
        provider: v.optional(v.string(), ''),
        instances: v.array(instanceSchema),
      }),
    ),
    [],
  ),
});

/** Reads a `terraform.tfstate`, or what `state pull` prints. */
export function readStateFile(json: ValueMap, source: Source): ForeignDocument {
  requireCurrent(json, source);
  const marked = concealMarked(json, concealUnmarked);
  const concealed = concealMarked(marked, copyConcealer(marked));
  const file = source.checked(fileSchema, concealed);

  const resources = file.resources.flatMap(({ module, mode, type, name, ...block }, position) =>
    block.instances.map((instance, index): ForeignResource => {
      const steps = [module, mode === 'data' && mode, type, name].filter(Boolean);
      const provider = instance.provider ?? block.provider;
      return {
        address: objectAddress(steps.join('.') + keyText(instance.index_key), instance.deposed),
        mode,
        type,
        name,
        provider: /provider\["([^"]+)"\]/.exec(provider)?.[1] ?? '',
        ...storedObject(instance.attributes, instance.status === 'tainted'),
        dependsOn: instance.dependencies,
        locate: source.locator(['resources', position, 'instances', index], ['attributes']),
      };
    }),
  );
  const outputs = storedOutputs(mapMembers(file.outputs, (output) => at(output, 'value')));
  return assemble(
    { format: 'terraform-state', resources, outputs, ...concealedWhole(concealed) },
    source,
  );
}

function requireCurrent(json: ValueMap, source: Source): void {
  if (Object.hasOwn(json, 'backend') && !Object.hasOwn(json, 'resources')) {
    throw source.refusal('unknown-format', 'holds the settings of a backend, and no state', {
      hint: 'Run "tofu state pull > state.json" (or the same with terraform), and pass the result.',
    });
  }
  const { version } = source.checked(v.object({ version: v.number() }), json);
  if (version > 4) {
    throw source.refusal('newer-format', `is a state of version ${version}, and only 4 is known`, {
      hint: 'Pass what "show -json" prints for it.',
    });
  }
  const isFlat = listAt(json, 'resources')
    .flatMap((resource) => listAt(resource, 'instances'))
    .some((instance) => at(instance, 'attributes_flat') !== null);
  if (version === 4 && !isFlat) return;
  throw source.refusal('older-format', 'holds state as Terraform wrote it before 0.12', {
    hint: 'Refresh it with a later Terraform, which upgrades it.',
  });
}

/** Conceals what is marked, and passes every other value through `rest`. */
function concealMarked(json: Value, rest: Edit): Value {
  const instance: Edit = (entry) => {
    const paths = listAt(entry, 'sensitive_attributes').filter(isList);
    return edited(entry, {
      attributes: (attributes) => rest(concealPaths(attributes, paths, 0)),
      identity: rest,
      // Only the provider knows what it keeps here.
      private: conceal,
    });
  };
  return edited(json, {
    resources: each((resource) => edited(resource, { instances: each(instance) })),
    outputs: each((output) =>
      edited(output, { value: at(output, 'sensitive') === true ? conceal : rest }),
    ),
    check_results: each((check) =>
      edited(check, { objects: each((object) => edited(object, { failure_messages: rest })) }),
    ),
  });
}

/**
 * Where a step leads nowhere, what holds it is concealed whole. That is so in a set, whose items
 * are named by their value, and in a dynamic attribute, which is stored as `{value, type}`.
 */
function concealPaths(value: Value, paths: readonly (readonly Value[])[], depth: number): Value {
  if (paths.length === 0) return value;
  const byStep = groupBy(paths, (path) => stepOf(path[depth] ?? null));
  const steps = new Set(isList(value) || isMap(value) ? Object.keys(value) : []);
  if (depth > 0 && [...byStep.keys()].some((step) => step === undefined || !steps.has(step))) {
    return conceal(value);
  }
  return mapChildren(value, (child, step) =>
    byStep.has(undefined)
      ? conceal(child)
      : concealPaths(child, byStep.get(String(step)) ?? [], depth + 1),
  );
}

/** A step is `{type: "get_attr", value: NAME}` or `{type: "index", value: {value: KEY, type}}`. */
function stepOf(step: Value): string | undefined {
  const key = at(step, 'type') === 'index' ? at(step, 'value', 'value') : at(step, 'value');
  return typeof key === 'string' || typeof key === 'number' ? String(key) : undefined;
}
