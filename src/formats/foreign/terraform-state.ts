import * as v from 'valibot';
import type { Mode } from '../../model/address.js';
import type { ForeignDocument, ForeignResource } from '../../model/document.js';
import type { Path } from '../../model/path.js';
import { mapMembers, type Value, type ValueMap } from '../../model/value.js';
import { keyText, objectAddress } from './addresses.js';
import { assemble, concealedWhole, stored, storedOutputs } from './assembly.js';
import { at } from './editing.js';
import { mapSchema, nameSchema, type Source } from './source.js';
import { concealShown } from './terraform-secrets.js';

export const identitySchema = v.object({
  address: nameSchema,
  // OpenTofu 1.11 lists ephemeral resources too. Like data sources, they own nothing.
  mode: v.pipe(
    v.picklist(['managed', 'data', 'ephemeral']),
    v.transform((mode): Mode => (mode === 'managed' ? mode : 'data')),
  ),
  type: nameSchema,
  name: nameSchema,
  provider_name: v.optional(v.string(), ''),
});

const moduleSchema = v.object({
  address: v.optional(v.string()),
  resources: v.nullish(
    v.array(
      v.object({
        ...identitySchema.entries,
        index: v.optional(v.union([v.string(), v.number()])),
        values: v.nullish(mapSchema, {}),
        tainted: v.optional(v.boolean(), false),
        deposed_key: v.optional(v.string()),
        depends_on: v.nullish(v.array(v.string()), []),
      }),
    ),
    [],
  ),
  child_modules: v.nullish(v.array(mapSchema), []),
});

const stateSchema = v.object({
  values: v.optional(v.object({ root_module: mapSchema, outputs: v.nullish(mapSchema, {}) })),
});

/** The minor version rises for additions, and a reader must refuse a major one that it does not know. */
export function requireFormatVersion(json: ValueMap, source: Source): void {
  const schema = v.object({ format_version: v.pipe(v.string(), v.regex(/^\d+\.\d+$/)) });
  const { format_version: version } = source.checked(schema, json);
  if (Number.parseInt(version) <= 1) return;
  throw source.refusal(
    'newer-format',
    `has format version ${version}, and only 0 and 1 are known`,
    {
      ...source.locate(['format_version']),
      hint: 'Upgrade topoplan.',
    },
  );
}

/** Reads what `show -json` prints for a state. */
export function readTerraformState(json: ValueMap, source: Source): ForeignDocument {
  requireFormatVersion(json, source);
  const concealed = concealShown(json);
  const { values } = source.checked(stateSchema, concealed);
  const resources = values
    ? resourcesIn(values.root_module, ['values', 'root_module'], source)
    : [];
  if (resources.length === 0) {
    source.requireUnderstood(json, ['format_version', 'terraform_version', 'values', 'checks']);
  }
  const outputs = storedOutputs(mapMembers(values?.outputs ?? {}, (it) => at(it, 'value')));
  return assemble(
    { format: 'terraform-state', resources, outputs, ...concealedWhole(concealed) },
    source,
  );
}

/** The resources of a module and of all modules inside it. */
export function resourcesIn(json: ValueMap, path: Path, source: Source): ForeignResource[] {
  const module = source.checked(moduleSchema, json, path);
  const own = module.resources.map((entry, position): ForeignResource => {
    const { mode, type, name, values, index, deposed_key: deposed } = entry;
    // Terraform 0.12 leaves the module and the key out of the address.
    const prefix =
      module.address && !entry.address.startsWith('module.') ? `${module.address}.` : '';
    const key = entry.address.endsWith(']') ? '' : keyText(index);
    return {
      address: objectAddress(prefix + entry.address + key, deposed),
      mode,
      type,
      name,
      provider: entry.provider_name,
      ...storedObject(values, entry.tainted),
      dependsOn: entry.depends_on,
      locate: source.locator([...path, 'resources', position], ['values']),
    };
  });
  const all = own.concat(
    module.child_modules.flatMap((child, position) =>
      resourcesIn(child, [...path, 'child_modules', position], source),
    ),
  );
  if (all.length === 0) source.requireUnderstood(json, Object.keys(moduleSchema.entries), path);
  return all;
}

export function storedObject(
  values: ValueMap,
  isTainted: boolean,
): ReturnType<typeof stored> & { id: Value; notes: string[] } {
  return { ...stored(values), id: at(values, 'id'), notes: isTainted ? ['tainted'] : [] };
}
