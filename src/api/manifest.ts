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
import { formatPath, valueAt, type Path } from '../model/path.js';
import type { Policy } from '../model/policy.js';
import { suggest } from '../model/suggestion.js';
import { isMap, Literal, mapChildren, mapMembers, meaningOf, type Value } from '../model/value.js';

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
const seconds = parsed(
  (source) => secondsOf(source) || undefined,
  'must be a time such as 30s, 5m or 1h',
);
const rolloutKeys = {
  waves: v.nullish(v.array(wave, 'must be a list, such as [1, 25%]')),
  max_failures: v.nullish(
    parsed(shareOf, 'must be a number of clusters or a percentage up to 100%'),
  ),
  timeout: v.nullish(seconds),
};
const placementKeys = {
  fleet: v.nullish(texts),
  placement: v.nullish(texts),
  rollout: v.nullish(v.pipe(map, v.strictObject(rolloutKeys))),
};
const level = v.picklist(
  ['mandatory', 'advisory', 'disabled'],
  'must be mandatory, advisory or disabled',
);
const analyzerKeys = {
  use: text,
  config: v.nullish(map),
  timeout: v.nullish(seconds),
  levels: v.nullish(named(level), {}),
};
const analyzer = v.pipe(
  v.unknown(),
  v.transform((entry) => (typeof entry === 'string' ? { use: entry } : entry)),
  v.custom<Record<string, unknown>>(isMap, 'must be a name, a path, or a map with "use"'),
  v.strictObject(analyzerKeys, 'is required'),
);
const waiverKeys = {
  rule: text,
  address: text,
  reason: v.pipe(text, v.trim(), v.nonEmpty('must not be empty')),
  until: v.nullish(parsed(dateOf, 'must be a date such as 2027-06-30')),
};
const policyKeys = {
  analyzers: v.nullish(v.array(analyzer, 'must be a list'), []),
  waivers: v.nullish(
    v.array(v.pipe(map, v.strictObject(waiverKeys, 'is required')), 'must be a list'),
    [],
  ),
};
const revisions = parsed(
  (source) => (/^[1-9]\d{0,8}$/.test(source) ? Number(source) : undefined),
  'must be a number of revisions, 1 or more',
);
const deploymentKeys = {
  inputs: v.nullish(texts, []),
  labels: v.nullish(named(texts), {}),
  state: v.nullish(text),
  history: v.nullish(revisions),
  ...placementKeys,
  ...policyKeys,
};
const manifestKeys = {
  name: v.nullish(text),
  blueprint: v.nullish(text),
  state: v.nullish(text),
  history: v.nullish(revisions),
  sensitive_inputs: v.nullish(texts, []),
  ...placementKeys,
  ...policyKeys,
  blueprints: v.nullish(named(text), {}),
  deployments: v.nullish(named(v.nullish(v.pipe(map, v.strictObject(deploymentKeys)), {})), {}),
};
const schema = v.pipe(map, v.strictObject(manifestKeys));

export type Manifest = v.InferOutput<typeof schema>;

export function parseManifest(source: string): {
  manifest: Manifest;
  /** Takes the path of the manifest's top, or of a deployment in it. */
  policyAt: (path: Path, section: Pick<Manifest, 'analyzers' | 'waivers'>) => Policy;
  warnings: readonly Diagnostic[];
} {
  const { value, locate, diagnostics } = parseYaml(source, manifestName);
  if (hasErrors(diagnostics)) throw new TopoplanError(diagnostics);
  const result = v.safeParse(schema, asText(value) ?? {});
  if (!result.success)
    throw new TopoplanError(result.issues.map((issue) => explain(issue, locate)));
  const policyAt = (
    path: Path,
    { analyzers, waivers }: Pick<Manifest, 'analyzers' | 'waivers'>,
  ): Policy => ({
    analyzers: analyzers.map(({ use, timeout = null, levels }, index) => {
      // A configuration has numbers and booleans, so it is taken as it was typed.
      const config = valueAt(value, [...path, 'analyzers', index, 'config']);
      return {
        use,
        timeout,
        levels: [...levels],
        config: isMap(config) ? mapMembers(config, asMeant) : {},
      };
    }),
    waivers: waivers.map(({ until = null, ...waiver }, index) => ({
      ...waiver,
      until,
      location: { ...locate([...path, 'waivers', index]) },
    })),
  });
  return { manifest: result.output, policyAt, warnings: diagnostics };
}

function asMeant(value: Value): Value {
  return mapChildren(meaningOf(value), asMeant);
}

function dateOf(source: string): string | undefined {
  const time = /^\d{4}-\d\d-\d\d$/.test(source) ? Date.parse(source) : Number.NaN;
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(source)
    ? source
    : undefined;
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
  const known = Object.keys(keysAround(path));
  const hint = suggest(String(path.at(-1)), known) ?? `The keys here are ${known.join(', ')}.`;
  return error('invalid-manifest', `The manifest has no key ${name}.`, { ...location, hint });
}

function keysAround(path: Path): object {
  if (typeof path.at(-2) === 'number') return path.at(-3) === 'waivers' ? waiverKeys : analyzerKeys;
  if (path.length === 1) return manifestKeys;
  return path.length === 3 ? deploymentKeys : rolloutKeys;
}
