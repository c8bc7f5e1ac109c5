import * as v from 'valibot';
import { diagnosticsOf, error, TopoplanError, type Diagnostic } from '../../../model/diagnostic.js';
import type { ClusterSettings } from '../../../model/kubernetes.js';
import { isKnown, reveal } from '../../../model/secret.js';
import { suggest } from '../../../model/suggestion.js';
import { isMap, mapOf, type ValueMap } from '../../../model/value.js';
import { flag, namedBy, optional, readFields, text } from './fields.js';
import { normalServer, serverRule } from './server-url.js';

const code = 'invalid-settings';

/** To read an empty place as none would send everything to the current context. */
const place = v.pipe(text, v.nonEmpty('must not be empty'));
const server = v.pipe(text, v.transform(normalServer), v.string(serverRule));
const document = v.custom<string | ValueMap>(
  (value) => typeof value === 'string' || isMap(value),
  'must be text or a map',
);

const entries = {
  kubeconfig: v.optional(place),
  kubeconfig_content: v.optional(document),
  context: v.optional(place),
  host: v.optional(server),
  token: optional(text),
  ca_certificate: optional(text),
  client_certificate: optional(text),
  client_key: optional(text),
  verify_tls: optional(flag),
  gcp_service_account: optional(document),
  exec_environment: optional(namedBy(v.nullable(text))),
} satisfies Record<keyof ClusterSettings<unknown>, v.GenericSchema>;
const schema = v.object(entries);

export type Settings = v.InferOutput<typeof schema>;

const rivals = [
  ['kubeconfig', 'kubeconfig_content'],
  ['token', 'gcp_service_account'],
] as const;
const partners = [
  ['client_certificate', 'client_key'],
  ['client_key', 'client_certificate'],
] as const;

/** Checks settings, and gives those that are known, with no secret wrapper. */
export function readSettings(given: ValueMap): Settings {
  const present = Object.entries(reveal(given).value).filter(([, value]) => value !== null);
  const mistakes = mistakesAmong(new Map(present));
  const known = mapOf(present.filter(([, value]) => isKnown(value)));
  try {
    const settings = readFields(schema, known, {
      code,
      name: "the cluster's settings",
      isSettings: true,
    });
    if (mistakes.length === 0) return settings;
  } catch (thrown) {
    mistakes.push(...diagnosticsOf(thrown));
  }
  throw new TopoplanError(mistakes);
}

function mistakesAmong(present: ReadonlyMap<string, unknown>): Diagnostic[] {
  const names = Object.keys(entries);
  const has = (name: string): boolean => present.has(name) && present.get(name) !== '';
  const mistake = (name: string, message: string, hint?: string): Diagnostic =>
    error(code, message, { path: [name], ...(hint && { hint }) });
  return [
    ...[...present.keys()]
      .filter((name) => !names.includes(name))
      .map((name) => mistake(name, `A cluster has no setting "${name}".`, suggest(name, names))),
    ...rivals
      .filter(([one, other]) => has(one) && has(other))
      .map(([one, other]) => mistake(other, `Give ${one} or ${other}, not both.`)),
    ...partners
      .filter(([one, other]) => has(one) && !has(other))
      .map(([one, other]) => mistake(one, `The setting ${one} needs ${other} too.`)),
  ];
}

/** Whether the settings bring credentials, which then replace all those of a kubeconfig. */
export function hasOwnCredentials(settings: Settings): boolean {
  return (settings.token ?? settings.client_key ?? settings.gcp_service_account) !== undefined;
}
