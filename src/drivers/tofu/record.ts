import { failure } from '../../model/diagnostic.js';
import { sha256 } from '../../model/digest.js';
import type { ResourceObject } from '../../model/driver.js';
import { formatJson } from '../../model/json.js';
import { readModuleFolder } from '../../model/module/folder.js';
import { conceal, reveal } from '../../model/secret.js';
import {
  Literal,
  mapChildren,
  mapMembers,
  mapOf,
  member,
  type Value,
  type ValueMap,
} from '../../model/value.js';
import { at, membersAt, plainAt, textAt } from './fields.js';
import { pinnedIn } from './providers.js';
import type { Access, Place } from './settings.js';
import { localCode, type Code } from './source.js';
import type { Setup } from './workspace.js';

export const schemaVersion = 0;

/** What state keeps of a module besides its inputs, so that it can be read and destroyed. */
export interface Notes {
  /** The text of its own state. */
  readonly state: string | undefined;
  readonly lock: string | undefined;
  /** Undefined for one that has been imported, and not applied since. */
  readonly code: Code | undefined;
  readonly place?: Place;
}

export function notesOf({ inputs, memo }: ResourceObject): Notes {
  const code = localCode(inputs) ?? (JSON.parse(textAt(memo, 'code') || 'null') as Code | null);
  const place = (plainAt(memo, 'place') ?? undefined) as Place | undefined;
  return {
    place,
    state: textAt(memo, 'state') || undefined,
    lock: textAt(memo, 'lock') || undefined,
    code: code ?? undefined,
  };
}

export function objectOf(
  inputs: ValueMap,
  contents: ValueMap,
  { state, lock, code, place }: Notes,
): ResourceObject {
  const memo = {
    ...(state !== undefined && { state: conceal(state) }),
    ...(lock !== undefined && { lock }),
    ...(place && { place }),
    ...(code && !localCode(inputs) && { code: conceal(JSON.stringify(code)) }),
  };
  const digest = code ? sha256(JSON.stringify(code)) : null;
  return {
    inputs,
    value: { ...declaredPart(inputs), digest, providers: pinnedIn(lock ?? ''), ...contents },
    memo,
    schemaVersion,
  };
}

/** What a plan shows of the inputs. */
export function declaredPart(inputs: ValueMap): ValueMap {
  const unshown = new Set(['files', 'base', 'repository', 'username', 'password']);
  return mapOf(Object.entries(inputs).filter(([name]) => !unshown.has(name)));
}

export function setupOf(
  inputs: ValueMap,
  code: Code,
  lock: string | undefined,
  access: Access,
): Setup {
  const added = new Map<string, string | null>();
  if (access.providers.length > 0) {
    // As with Cloudify's plugin, these take the place of the module's file of that name.
    added.set(fileName(access.providerFile ?? 'provider.tf', 'provider'), null);
    const provider = access.providers.map(([name, body]) => mapOf([[name, literally(body)]]));
    added.set('topoplan_providers.tf.json', formatJson({ provider }));
  }
  const required = plainAt(inputs, 'required_providers', 'required_providers');
  if (required !== null) {
    const name = plainAt(inputs, 'required_providers', 'filename');
    added.set(
      fileName(typeof name === 'string' ? name : 'versions.tf.json', 'required_providers'),
      formatJson({ terraform: { required_providers: required } }),
    );
  }
  return { code, added, lock, upgrades: plainAt(inputs, 'upgrade') === true };
}

/** The program reads the root module's folder alone, and a path could lead out of the private one. */
function fileName(name: string, setting: string): string {
  if (/^(?!\.\.?$)[^/]+$/.test(name)) return name;
  throw failure('invalid-property', `The filename "${name}" is not the name of a file.`, {
    path: [setting, 'filename'],
    hint: 'Give a name without a folder.',
  });
}

/** In a configuration's JSON, text is a template. Only `var.NAME` is meant as one here. */
function literally(value: Value): Value {
  if (typeof value !== 'string') return mapChildren(value, literally);
  return /^var\.[\w-]+$/.test(value) ? `\${${value}}` : value.replace(/([$%])\{/g, '$1$1{');
}

/** The text of a variables file. A plain scalar given to a string keeps its source text. */
export function variablesOf(inputs: ValueMap, { files, directory }: Code, fresh: ValueMap): string {
  const { textVariables } = readModuleFolder(files, directory);
  const given = reveal(membersAt(inputs, 'variables')).value;
  return formatJson(
    mapMembers(given, (stored, name) => {
      const value = member(fresh, name) ?? stored;
      return value instanceof Literal && textVariables.has(name) ? value.text : value;
    }),
  );
}

export function parallelismOf(inputs: ValueMap): string[] {
  const count = at(inputs, 'parallelism');
  return typeof count === 'number' ? [`-parallelism=${count}`] : [];
}
