import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import addFormats from 'ajv-formats';
import { Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js';
import { hasShared, sayIfAbsent, sharedFolder } from './shared.js';

export interface PulumiResource {
  urn: string;
  type: string;
  id?: string;
  custom?: boolean;
  delete?: boolean;
  parent?: string;
  provider?: string;
  dependencies?: string[];
  inputs?: Record<string, unknown>;
  outputs?: Record<string, unknown>;
}

export interface PulumiExport {
  version: number;
  deployment: {
    manifest: { magic: string; version: string };
    secrets_providers?: { type: string; state: { salt: string } };
    resources: PulumiResource[];
    pending_operations?: { type: string; resource: PulumiResource }[];
  };
}

sayIfAbsent("the check of state against Pulumi's schemas");
const validate = hasShared ? compileSchemas() : undefined;

function compileSchemas(): ValidateFunction {
  // Ajv cannot resolve an anchor that stands at the root of its document.
  const read = (name: string): object =>
    JSON.parse(
      readFileSync(join(sharedFolder, 'specs', 'pulumi', `${name}.json`), 'utf8').replaceAll(
        '"#property_value"',
        '"#"',
      ),
    ) as object;
  const ajv = new Ajv2020({ strict: false, schemas: [read('resources'), read('property-values')] });
  addFormats.default(ajv);
  return ajv.compile(read('deployments'));
}

/** What Pulumi's schemas and its integrity check would hold against an export. */
export function pulumiFaults(text: string): string[] {
  const exported = JSON.parse(text) as PulumiExport;
  const faults = exported.version === 3 ? [] : ['the version is not 3'];
  if (validate && !validate(exported)) faults.push(JSON.stringify(validate.errors?.slice(0, 3)));
  if (text.includes('04da6b54-80e4-46f7-96ec-b56ff0331ba9')) faults.push('it holds an unknown');
  const { manifest, resources } = exported.deployment;
  if (manifest.magic !== createHash('sha256').update(manifest.version).digest('hex'))
    faults.push('bad magic');

  const [earlier, live, providers] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const { urn, type, id, custom, parent, provider, dependencies = [], ...rest } of resources) {
    if (urn.split('::')[2] !== type) faults.push(`${urn} is not of type ${type}`);
    if (id !== undefined && !custom) faults.push(`${urn} has an id but is not custom`);
    if (provider !== undefined && !providers.has(provider))
      faults.push(`${urn} precedes its provider`);
    for (const other of [...dependencies, ...(parent === undefined ? [] : [parent])]) {
      if (!earlier.has(other)) faults.push(`${urn} precedes ${other}`);
    }
    if (!rest.delete && live.has(urn)) faults.push(`${urn} is there twice`);
    if (!rest.delete) live.add(urn);
    if (type.startsWith('pulumi:providers:')) providers.add(`${urn}::${id}`);
    earlier.add(urn);
  }
  return faults;
}
