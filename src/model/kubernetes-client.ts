import { posix } from 'node:path';
import { error, failure, TopoplanError, type Diagnostic } from './diagnostic.js';
import { jsonIn } from './json.js';
import type { ClusterSettings } from './kubernetes.js';
import { formatPath, valueAt, withValueAt, type Path } from './path.js';
import { conceal, isMarked, lift, reveal } from './secret.js';
import { suggest } from './suggestion.js';
import { isMap, mapOf, meaningOf, unknown, Unknown, type Value, type ValueMap } from './value.js';

/** The members of each map in a `client_config`, parents first. */
const sections: readonly (readonly [Path, string])[] = [
  [[], 'configuration authentication'],
  [['configuration'], 'blueprint_file_name manager_file_path file_content api_options'],
  [
    ['configuration', 'api_options'],
    'host api_key ssl_ca_cert cert_file key_file verify_ssl debug',
  ],
  [
    ['authentication'],
    'gcp_service_account azure_service_account aws_access_key_id aws_secret_access_key aws_default_region',
  ],
];

const awsNames = ['aws_access_key_id', 'aws_secret_access_key', 'aws_default_region'];

/**
 * The driver's settings for a `client_config` of Cloudify's plugins. `folder` is the blueprint's,
 * from the project's. One that names no cluster is refused, lest it mean the current context.
 */
export function clusterSettings(written: Value, folder: string): Required<ClusterSettings<Value>> {
  const config = checked(written);
  const at = (...path: Path): Value => filled(valueAt(config, path) ?? null);
  const option = (name: string): Value => at('configuration', 'api_options', name);
  const inBlueprint = (value: Value): Value => value && lift([value], ([it]) => placed(it, folder));

  const ownFile = inBlueprint(at('configuration', 'blueprint_file_name'));
  const kubeconfig = ownFile ?? at('configuration', 'manager_file_path');
  const content = unless(kubeconfig, at('configuration', 'file_content'));
  if ((kubeconfig ?? content ?? option('host')) === null) {
    throw failure('invalid-connection', 'This client configuration names no cluster.', {
      hint: 'Give it a kubeconfig or api_options.host. To use the current context, remove it.',
    });
  }
  const variables = awsNames
    .map((name) => [name.toUpperCase(), at('authentication', name)] as const)
    .filter(([, value]) => value !== null);
  return {
    kubeconfig,
    kubeconfig_content: content,
    context: null,
    host: option('host'),
    token: option('api_key'),
    ca_certificate: inBlueprint(option('ssl_ca_cert')),
    client_certificate: inBlueprint(option('cert_file')),
    client_key: inBlueprint(option('key_file')),
    verify_tls: option('verify_ssl'),
    gcp_service_account: unless(option('api_key'), at('authentication', 'gcp_service_account')),
    exec_environment: variables.length > 0 ? mapOf(variables) : null,
  };
}

/** `kubernetes_setting(name, client_config, folder)` is one of those settings. */
export function clusterSetting([name, config = null, folder]: readonly Value[]): Value {
  const settings: ValueMap = clusterSettings(config, typeof folder === 'string' ? folder : '.');
  return (typeof name === 'string' ? settings[name] : null) ?? null;
}

/** Null in the place of empty text and of an empty map. */
function filled(value: Value): Value {
  const plain = reveal(value).value;
  if (typeof plain === 'string') return plain.trim() === '' ? null : value;
  return plain === null || (isMap(plain) && Object.keys(plain).length === 0) ? null : value;
}

/** `value`, where the one that takes precedence is absent. */
function unless(preferred: Value, value: Value): Value {
  if (preferred === null || value === null) return value;
  if (!(reveal(preferred).value instanceof Unknown)) return null;
  return isMarked(value) ? conceal(unknown) : unknown;
}

/** A relative path starts at the blueprint. PEM text, plain or in base64, is no path. */
function placed(value: Value = null, folder: string): Value {
  if (typeof value !== 'string' || /^[/~]/.test(value)) return value;
  const isPem = [value, Buffer.from(value, 'base64').toString()].some((it) => it.includes('-----'));
  return isPem ? value : posix.join(folder, value);
}

/** Reads each section that is JSON text, as a whole secret is, and refuses what has no meaning. */
function checked(written: Value): Value {
  let config = written;
  const problems: Diagnostic[] = [];
  for (const [path, names] of sections) {
    const section = filled(valueAt(config, path) ?? null);
    const given = reveal(section).value;
    if (given === null || given instanceof Unknown) continue;
    const map = typeof given === 'string' ? jsonIn(given) : given;
    const name = formatPath(['client_config', ...path]);
    if (!isMap(map)) throw failure('invalid-connection', `${name} must be a map.`, { path });
    if (map !== given) config = replaced(config, path, isMarked(section) ? conceal(map) : map);
    const known = names.split(' ');
    for (const key of Object.keys(map).filter((it) => !known.includes(it))) {
      const hint = suggest(key, known) ?? `It takes ${known.join(', ')}.`;
      const isHidden = !isMap(section) && isMarked(section);
      const message = `${name} has ${isHidden ? 'a key' : `"${key}",`} which is no setting.`;
      problems.push(
        error('invalid-connection', message, { hint, path: isHidden ? path : [...path, key] }),
      );
    }
  }
  problems.push(...gapsIn(config));
  if (problems.length > 0) throw new TopoplanError(problems);
  return config;
}

function replaced(config: Value, path: Path, section: Value): Value {
  const [step, ...rest] = path;
  if (step === undefined) return section;
  if (!isMap(config)) return conceal(withValueAt(reveal(config).value, path, section));
  return { ...config, [step]: replaced(valueAt(config, [step]) ?? null, rest, section) };
}

const gaps = [
  {
    path: ['authentication', 'azure_service_account'],
    hint: 'Use the kubeconfig that "az aks get-credentials" writes, or one that runs kubelogin.',
  },
  {
    path: ['configuration', 'api_options', 'debug'],
    hint: 'Remove it. It would log the credentials of each request.',
  },
];

function gapsIn(config: Value): Diagnostic[] {
  return gaps.flatMap(({ path, hint }) => {
    const value = meaningOf(reveal(filled(valueAt(config, path) ?? null)).value);
    if (value === null || value === false || value instanceof Unknown) return [];
    return [
      error('unsupported-operation', `${formatPath(path)} is not supported.`, { path, hint }),
    ];
  });
}
