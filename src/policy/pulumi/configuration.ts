import { error, messageOf, TopoplanError, type Diagnostic } from '../../model/diagnostic.js';
import type { Path } from '../../model/path.js';
import { reveal } from '../../model/secret.js';
import { suggest } from '../../model/suggestion.js';
import { isMap, mapOf, member, type Value, type ValueMap } from '../../model/value.js';
import type { Struct } from '../../plugin/struct.js';
import { enforcements, type PackInfo, type Policy, type Setting } from './protocol.js';
import { wireMap } from './wire-value.js';

type Layer = ReadonlyMap<string, Partial<Setting>>;

/**
 * The setting of each policy: its defaults, then what the pack's code sets, then `config`. In each
 * layer, `all` goes before named policies. Throws with every mistake in `config`.
 */
export async function settle(info: PackInfo, config: ValueMap): Promise<Map<string, Setting>> {
  const mistakes: Diagnostic[] = [];
  const entries = Object.entries(reveal(config).value);
  const given = new Map(
    entries.map(([name, entry]) => [name, readEntry(name, entry, info, mistakes)]),
  );
  const settings = new Map<string, Setting>();
  for (const policy of info.policies) {
    const setting = layered(policy, [info.initialConfig, given]);
    mistakes.push(...(await schemaMistakes(policy, setting.properties)));
    settings.set(policy.name, setting);
  }
  if (mistakes.length > 0) throw new TopoplanError(mistakes);
  return settings;
}

/** What is configured although the policy's schema does not name it, which is allowed. */
export function undeclaredProperties(info: PackInfo, settings: Layer): string[] {
  return info.policies.flatMap(({ name, schema }) =>
    Object.keys(settings.get(name)?.properties ?? {})
      .filter((key) => !Object.hasOwn(schema?.properties ?? {}, key))
      .map((key) => `The policy "${name}" declares no setting "${key}".`),
  );
}

function layered({ name, enforcement, schema }: Policy, layers: readonly Layer[]): Setting {
  const defaults = Object.entries(schema?.properties ?? {}).flatMap(([key, property]) => {
    const value = isMap(property) ? member(property as Struct, 'default') : undefined;
    return value === undefined ? [] : [[key, value] as const];
  });
  return layers.reduce<Setting>(
    (below, layer) => ({
      enforcement:
        layer.get(name)?.enforcement ?? layer.get('all')?.enforcement ?? below.enforcement,
      properties: { ...below.properties, ...layer.get(name)?.properties },
    }),
    { enforcement, properties: mapOf(defaults) },
  );
}

function readEntry(
  name: string,
  entry: Value,
  info: PackInfo,
  mistakes: Diagnostic[],
): Partial<Setting> {
  const refuse = (message: string) => mistakes.push(mistake(message, [name]));
  const names = ['all', ...info.policies.map((policy) => policy.name)];
  const { enforcementLevel: level, ...properties } = isMap(entry)
    ? entry
    : { enforcementLevel: entry };
  const enforcement = enforcements.find((known) => known === level);
  if (!info.supportsConfig) refuse(`The pack is too old to configure "${name}".`);
  if (!names.includes(name)) {
    refuse(`The pack has no policy "${name}". ${suggest(name, names) ?? ''}`.trim());
  }
  if (level !== undefined && enforcement === undefined) {
    refuse(`The level of "${name}" must be one of ${enforcements.join(', ')}.`);
  }
  if (name === 'all' && Object.keys(properties).length > 0) refuse('"all" takes only a level.');
  return { enforcement, properties: wireMap(properties) };
}

async function schemaMistakes({ name, schema }: Policy, properties: Struct): Promise<Diagnostic[]> {
  if (!schema) return [];
  const ajv = (await import('./schema-checker.js')).newSchemaChecker();
  try {
    ajv.validate({ type: 'object', ...schema }, properties);
  } catch (thrown) {
    return [mistake(`The schema of "${name}" is not valid: ${messageOf(thrown)}.`, [name])];
  }
  return (ajv.errors ?? []).map(({ instancePath, message }) => {
    const path = [name, ...instancePath.split('/').slice(1)];
    return mistake(`The setting "${path.join('.')}" ${message}.`, path);
  });
}

function mistake(message: string, path: Path): Diagnostic {
  return error('policy-pack-config', message, { path });
}
