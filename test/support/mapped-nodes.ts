import { posix } from 'node:path';
import { bindBlueprint, type BindOptions } from '../../src/blueprint/bind.js';
import { helmMapping } from '../../src/catalog/helm/mapping.js';
import { kubernetesMapping } from '../../src/catalog/kubernetes/mapping.js';
import { builtInLibrary } from '../../src/catalog/library.js';
import { mapInstances } from '../../src/catalog/mapped-instances.js';
import type { MappedResource } from '../../src/catalog/mapping.js';
import { formatInstance } from '../../src/model/address.js';
import { TopoplanError, type Diagnostic } from '../../src/model/diagnostic.js';
import { evaluate } from '../../src/model/evaluation.js';
import { Call, mapOperands, type Expression } from '../../src/model/expression.js';
import type { Cluster } from '../../src/model/fleet.js';
import { valueAt } from '../../src/model/path.js';
import { reveal } from '../../src/model/secret.js';
import {
  mapChildren,
  Secret,
  unknown,
  Unknown,
  type Value,
  type ValueMap,
} from '../../src/model/value.js';
import { memoryFiles } from './memory-files.js';
import { parseText } from './test-blueprint.js';

const imports = `imports:
  - cloudify/types/types.yaml
  - plugin:cloudify-kubernetes-plugin
  - plugin:cloudify-helm-plugin`;

export interface MapOptions extends Partial<BindOptions> {
  readonly files?: { readonly [path: string]: string };
  /** Places every instance. */
  readonly cluster?: Cluster;
}

/** Maps a blueprint in the folder `app`, with both plugins imported. Errors are thrown. */
export async function mapText(body: string, { files = {}, cluster, ...options }: MapOptions = {}) {
  const parsed = await parseText(`${body}\n${imports}`, files, { library: builtInLibrary });
  if (!parsed.blueprint) throw new Error(JSON.stringify(parsed.diagnostics));
  const { topology, diagnostics } = bindBlueprint(parsed.blueprint, {
    given: [],
    sensitive: new Set(),
    missingInputs: 'error',
    deployment: 'prod',
    blueprintName: 'shop',
    instanceId: (address) => formatInstance(address),
    ...options,
  });
  if (!topology) throw new Error(JSON.stringify(diagnostics));
  const instances = topology.instances.map((instance) => ({ ...instance, cluster }));
  const warnings: Diagnostic[] = [];
  const { mapped, problems } = await mapInstances(
    { ...topology, instances },
    [kubernetesMapping, helmMapping],
    {
      deployment: 'prod',
      origin: { tenant: 'default_tenant', deployment: 'prod' },
      stored: () => [],
      files: memoryFiles(files),
      projectPath: (path) => posix.join('app', path),
      warn: (diagnostic) => warnings.push(diagnostic),
    },
  );
  if (problems.length > 0) throw new TopoplanError(problems);
  const resources = [...mapped.values()].flatMap((it) => it.resources);
  return { mapped, resources, warnings };
}

/** The first resource of a blueprint. */
export async function resourceIn(body: string, options?: MapOptions): Promise<MappedResource> {
  const [resource] = (await mapText(body, options)).resources;
  if (!resource) throw new Error('The blueprint has no resource.');
  return resource;
}

/**
 * Works an expression out, with attributes and secrets by name from `known` and any other unknown.
 * A secret is written `{secret: content}`, and an unknown `?`.
 */
export function workedOut(expression: Expression, known: ValueMap = {}): Value {
  const resolve = (current: Expression): Expression => {
    if (!(current instanceof Call) || current.name !== 'attribute')
      return mapOperands(current, resolve);
    const [, name] = current.args;
    const found = typeof name === 'string' ? valueAt(known, [name]) : undefined;
    return found === undefined ? unknown : found;
  };
  const secret = (name: string) => {
    const text = known[name];
    return typeof text === 'string' ? text : undefined;
  };
  return shown(evaluate(resolve(expression), { read: () => unknown, secret }));
}

function shown(value: Value): Value {
  if (value instanceof Secret) return { secret: shown(reveal(value).value) };
  return value instanceof Unknown ? '?' : mapChildren(value, shown);
}
