import * as v from 'valibot';
import { parseYaml } from '../model/yaml.js';
import {
  error,
  hasErrors,
  TopoplanError,
  type Diagnostic,
  type Locate,
} from '../model/diagnostic.js';
import { secondsOf } from '../model/duration.js';
import type { Share } from '../model/fleet.js';
import { formatPath, type Path } from '../model/path.js';
import { suggest } from '../model/suggestion.js';
import { isMap, Literal, mapChildren, type Value } from '../model/value.js';

export const manifestName = 'topoplan.yaml';

const text = v.pipe(v.string('must be text'), v.nonEmpty('must not be empty'));
const texts = v.pipe(
  v.union([text, v.array(text)], 'must be text or a list of texts'),
  v.transform((value) => [value].flat()),
);
const map = v.custom<Record<string, unknown>>(isMap, 'must be a map');
const named = <T extends v.GenericSchema>(item: T) =>
  v.pipe(
    map,
    v.transform((members) => new Map(Object.entries(members))),
    v.map(v.string(), item),
  );

/** Text that `parse` understands. */
const parsed = <T>(parse: (source: string) => T | undefined, message: string) =>
  v.pipe(
    v.string(message),
    v.transform(parse),
    v.custom<T>((result) => result !== undefined, message),
  );

const wave = parsed(
  (source) => (shareOf(source)?.amount === 0 ? undefined : shareOf(source)),
  'must be a number of clusters or a percentage up to 100%, and more than 0',
);
const rolloutKeys = {
  waves: v.nullish(v.array(wave, 'must be a list, such as [1, 25%]')),
  max_failures: v.nullish(
    parsed(shareOf, 'must be a number of clusters or a percentage up to 100%'),
  ),
  timeout: v.nullish(
    parsed((source) => secondsOf(source) || undefined, 'must be a time such as 30s, 5m or 1h'),
  ),
};
const placementKeys = {
  fleet: v.nullish(texts),
  placement: v.nullish(texts),
  rollout: v.nullish(v.pipe(map, v.strictObject(rolloutKeys))),
};
const deploymentKeys = { inputs: v.nullish(texts, []), state: v.nullish(text), ...placementKeys };
const manifestKeys = {
  name: v.nullish(text),
  blueprint: v.nullish(text),
  state: v.nullish(text),
  sensitive_inputs: v.nullish(texts, []),
  ...placementKeys,
  blueprints: v.nullish(named(text), {}),
  deployments: v.nullish(named(v.nullish(v.pipe(map, v.strictObject(deploymentKeys)), {})), {}),
};
const schema = v.pipe(map, v.strictObject(manifestKeys));

/** To pass over these in silence would apply without the policy that was asked for. */
const unsupportedKeys = new Set(['analyzers', 'waivers']);

export type Manifest = v.InferOutput<typeof schema>;

export function parseManifest(source: string): {
  manifest: Manifest;
  warnings: readonly Diagnostic[];
} {
  const { value, locate, diagnostics } = parseYaml(source, manifestName);
  if (hasErrors(diagnostics)) throw new TopoplanError(diagnostics);
  const result = v.safeParse(schema, asText(value) ?? {});
  if (!result.success)
    throw new TopoplanError(result.issues.map((issue) => explain(issue, locate)));
  return { manifest: result.output, warnings: diagnostics };
}

function shareOf(source: string): Share | undefined {
  if (/^\d{1,9}$/.test(source)) return { kind: 'count', amount: Number(source) };
  const amount = Number(/^(\d+(?:\.\d+)?) ?%$/.exec(source)?.[1]);
  return amount <= 100 ? { kind: 'percent', amount } : undefined;
}

/** Nearly everything in a manifest is a name or a path, so `name: 2024` is text too. */
function asText(value: Value): Value {
  if (value instanceof Literal) return value.text;
  return typeof value === 'number' ? String(value) : mapChildren(value, asText);
}

function explain(issue: v.BaseIssue<unknown>, locate: Locate): Diagnostic {
  const path = (issue.path ?? []).map(({ key }) => (typeof key === 'number' ? key : String(key)));
  const location = { file: manifestName, ...locate(path) };
  const name = formatPath(path) || 'The manifest';
  if (issue.expected !== 'never')
    return error('invalid-manifest', `${name} ${issue.message}.`, location);
  if (unsupportedKeys.has(name)) {
    return error('unsupported', `This version of topoplan does not support "${name}".`, location);
  }
  const known = Object.keys(keysAround(path));
  const hint = suggest(String(path.at(-1)), known) ?? `The keys here are ${known.join(', ')}.`;
  return error('invalid-manifest', `The manifest has no key ${name}.`, { ...location, hint });
}

function keysAround({ length }: Path): object {
  if (length === 1) return manifestKeys;
  return length === 3 ? deploymentKeys : rolloutKeys;
}
