import { failure } from '../../model/diagnostic.js';
import { sha256 } from '../../model/digest.js';
import { canonicalText } from '../../model/equality.js';
import { namesPlace } from '../../model/module/names.js';
import { pythonJson } from '../../model/python-json.js';
import { reveal } from '../../model/secret.js';
import {
  childrenOf,
  Literal,
  mapMembers,
  mapOf,
  member,
  type Value,
  type ValueMap,
} from '../../model/value.js';
import { membersAt, plainAt } from './fields.js';

/** How a module reaches its cloud. Secrets are in the clear here. */
export interface Access {
  readonly executable: string | undefined;
  readonly environment: Readonly<Record<string, string>>;
  /** Today's values of the variables that come from `get_secret`. */
  readonly secretVariables: ValueMap;
  /** Each provider's name, with the body of its block. */
  readonly providers: readonly (readonly [string, ValueMap])[];
  readonly providerFile: string | undefined;
}

/** These would have the program do other than what was planned, or keep its state elsewhere. */
export const reservedVariable = /^TF_(CLI_ARGS(_\w+)?|WORKSPACE|DATA_DIR)$/;

/** The variables and provider options that say where resources live, each under a key of its own. */
export function identify(settings: ValueMap): ValueMap {
  const variables = Object.entries(membersAt(settings, 'environment'));
  const reserved = variables.find(([name]) => reservedVariable.test(name));
  if (reserved) {
    const path = ['environment', reserved[0]];
    throw failure('unsupported', `Setting ${reserved[0]} for a module is not supported.`, { path });
  }
  const options = providersOf(settings).flatMap(([, body], index) =>
    Object.entries(body).map(
      ([name, value]) => [`provider ${index} ${name}`, name, value] as const,
    ),
  );
  const all = [...variables.map(([name, value]) => [name, name, value] as const), ...options];
  return mapOf(
    all.flatMap(([key, name, value]) => (namesPlace(name) && value !== null ? [[key, value]] : [])),
  );
}

/** Digests of what says where resources live: in the blueprint, and in the user's own variables. */
export type Place = { readonly declared: string; readonly ambient: string };

export function placeOf(settings: ValueMap, environment: Readonly<Record<string, string>>): Place {
  const ambient = mapOf(Object.entries(environment).filter(([name]) => namesPlace(name)));
  const declared = reveal(identify(settings)).value;
  return { declared: sha256(canonicalText(declared)), ambient: sha256(canonicalText(ambient)) };
}

/** The identity stands over the rest, as a resource is looked for where it was made. */
export function accessOf(concealed: ValueMap): Access {
  const settings = reveal(concealed).value;
  const placed = (map: ValueMap, prefix: string): ValueMap =>
    mapMembers(map, (value, name) =>
      namesPlace(name) ? (member(settings, prefix + name) ?? value) : value,
    );
  const text = (name: string): string | undefined => {
    const found = member(settings, name);
    return typeof found === 'string' ? found : undefined;
  };
  const variables = Object.entries(placed(membersAt(settings, 'environment'), ''));
  return {
    executable: text('executable'),
    environment: mapOf(
      variables.flatMap(([name, value]) => (value === null ? [] : [[name, variableText(value)]])),
    ),
    secretVariables: membersAt(settings, 'secret_variables'),
    providers: providersOf(settings).map(([name, body], index) => [
      name,
      placed(body, `provider ${index} `),
    ]),
    providerFile: text('provider_file'),
  };
}

function providersOf(settings: ValueMap): [string, ValueMap][] {
  return childrenOf(member(settings, 'providers') ?? null).map((provider, index) => {
    const name = plainAt(provider, 'name');
    if (typeof name === 'string') return [name.replaceAll('"', ''), membersAt(provider, 'options')];
    throw failure('invalid-property', 'A provider needs a name that is known at plan.', {
      path: ['providers', index],
    });
  });
}

function variableText(value: Value): string {
  if (value instanceof Literal) return value.text;
  return typeof value === 'string' ? value : pythonJson(value);
}
