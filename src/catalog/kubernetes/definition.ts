import { failure } from '../../model/diagnostic.js';
import {
  Call,
  isExpressionMap,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import { mapOf, member, Unknown, type Value } from '../../model/value.js';
import { concealMembers, isEmpty, opened, partAt, peek, preview } from '../written/preview.js';
import { mistyped, type Written } from '../written/written.js';
import { usualVersions } from './kinds.js';
import { newPrefix, oldPrefix } from './resources.js';

/** What the rest of a node says of a definition that leaves out its kind or version. */
export interface Defaults {
  readonly kind: string | undefined;
  readonly apiVersion: Expression;
}

/** The plugin sends none of these when it is empty, and its types fill them in for every kind. */
const omittedWhenEmpty = new Set(
  `spec parameters provisioner data roleRef subjects imagePullSecrets secrets type stringData rules
   file`.split(/\s+/),
);

const secretFields = ['data', 'stringData'];

/** `apiMapping` names the Python client's method, such as `create_namespaced_stateful_set`. */
export function defaultsOf(
  instance: Instance,
  apiMapping: Expression,
  options: Expression,
): Defaults {
  const method = peek(partAt(apiMapping, 'create', 'method'));
  const noun =
    typeof method === 'string'
      ? method.replace(/^create_(namespaced_|cluster_(?=custom))?/, '')
      : '';
  const isNamed = noun !== '' && noun !== 'custom_object';
  const [group, version] = [partAt(options, 'group'), partAt(options, 'version')];
  return {
    kind: isNamed ? camelCase(`_${noun}`) : kindOfType(instance),
    apiVersion:
      isEmpty(group) || isEmpty(version) ? null : new Call('concat', [group, '/', version]),
  };
}

/** The nearest built-in type that is named after a kind, or else the last word of the node's own. */
function kindOfType({ hierarchy, type }: Instance): string | undefined {
  const isBuiltIn = (name: string): boolean =>
    name.startsWith(newPrefix) || name.startsWith(oldPrefix);
  const nearest = lastWord(hierarchy.findLast(isBuiltIn) ?? '');
  if (usualVersions.has(nearest)) return nearest;
  return isBuiltIn(type) ? undefined : lastWord(type);
}

function lastWord(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

function camelCase(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** The manifest for an inline definition. One that is late as a whole is completed when it is known. */
export function manifestOf(
  definition: Written,
  additions: Expression,
  defaults: Defaults,
): Expression {
  const [base, extra] = [opened(definition.value), isEmpty(additions) ? {} : opened(additions)];
  if (isExpressionMap(base) && isExpressionMap(extra)) {
    return completed(merged(base, extra), defaults, definition);
  }
  const compute = ([value = null, added = null, apiVersion = null]: readonly Value[]): Value => {
    const pending = [value, added].find((it) => peek(it) instanceof Unknown);
    if (pending !== undefined) return pending;
    const known = { ...definition, value };
    if (![value, added].map(opened).every(isExpressionMap)) throw mistyped(known, 'a map');
    return preview(manifestOf(known, added, { ...defaults, apiVersion }));
  };
  const call = new Call('manifest', [base, extra, defaults.apiVersion], definition.locate, compute);
  preview(call);
  return call;
}

/** Maps are merged at every depth, and anything else is replaced. */
function merged(base: ExpressionMap, additions: ExpressionMap): ExpressionMap {
  const changed = Object.entries(additions).map(([key, added]) => {
    const [inner, extra] = [opened(member(base, key) ?? null), opened(added)];
    return [
      key,
      isExpressionMap(inner) && isExpressionMap(extra) ? merged(inner, extra) : added,
    ] as const;
  });
  return changed.length === 0 ? base : mapOf([...Object.entries(base), ...changed]);
}

function completed(written: ExpressionMap, defaults: Defaults, { locate }: Written): ExpressionMap {
  // At the top level, the Python client takes its own field names as well.
  const {
    kind: writtenKind = null,
    apiVersion = null,
    ...fields
  } = mapOf(
    Object.entries(written)
      .map(([key, value]) => [camelCase(key), value] as const)
      .filter(([key, value]) => value !== null && !(omittedWhenEmpty.has(key) && isEmpty(value))),
  );
  const lacking = (field: string, hint: string): Error =>
    failure('invalid-manifest', `This definition has no ${field}.`, { ...locate(), hint });
  if (isEmpty(partAt(fields, 'metadata', 'name')))
    throw lacking(
      'metadata.name',
      'An object is found again by its name, so generateName will not do.',
    );

  const named = peek(writtenKind);
  const isQualified = typeof named === 'string' && named.includes('.');
  const kind = isEmpty(writtenKind) ? defaults.kind : isQualified ? lastWord(named) : writtenKind;
  if (kind === undefined)
    throw lacking('kind', 'Add it, or use a node type that is named after the kind.');
  return withSecretsConcealed({
    apiVersion: versionOf(apiVersion, kind, fields, defaults),
    kind,
    ...fields,
  });
}

/** The types fill in `v1` whatever the kind, so that counts as no version at all. */
function versionOf(
  written: Expression,
  kind: Expression,
  fields: ExpressionMap,
  defaults: Defaults,
): Expression {
  if (!isEmpty(written) && peek(written) !== 'v1') return written;
  if (defaults.apiVersion !== null) return defaults.apiVersion;
  const [group = null, version = null] = ['group', 'version'].map((name) =>
    peek(partAt(fields, 'metadata', 'annotations', `cloudify-crd-${name}`)),
  );
  if (typeof group === 'string' && typeof version === 'string') return `${group}/${version}`;
  const name = peek(kind);
  return (typeof name === 'string' && usualVersions.get(name)) || 'v1';
}

/** The data of a Secret. Any other manifest has none. */
export function secretDataOf(
  manifest: Expression,
  kind = peek(partAt(manifest, 'kind')),
): Expression[] {
  return kind === 'Secret' ? secretFields.map((field) => partAt(manifest, field)) : [];
}

export function withSecretsConcealed(manifest: ExpressionMap): ExpressionMap {
  if (peek(manifest.kind ?? null) !== 'Secret') return manifest;
  const present = secretFields.filter((field) => !isEmpty(manifest[field] ?? null));
  return {
    ...manifest,
    ...mapOf(present.map((field) => [field, concealMembers(manifest[field] ?? null)])),
  };
}
