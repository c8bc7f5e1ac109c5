import { TopoplanError, warning } from '../../model/diagnostic.js';
import { fold } from '../../model/evaluation.js';
import {
  Call,
  concealExpression,
  isConstant,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { formatJson } from '../../model/json.js';
import { clusterSettings } from '../../model/kubernetes-client.js';
import { conceal, isKnown, isMarked } from '../../model/secret.js';
import { mapMembers, mapOf, type ValueMap } from '../../model/value.js';
import type { MappingContext } from '../mapping.js';
import { oncePerLowering } from '../mapping/once.js';
import { isEmpty, partAt, preview } from '../written/preview.js';
import type { Written } from '../written/written.js';

const kubeconfigSources = ['blueprint_file_name', 'manager_file_path', 'file_content'];

/** Where in a `client_config` each secret setting comes from. */
const credentialPaths = new Map([
  ['kubeconfig_content', ['configuration', 'file_content']],
  ['token', ['configuration', 'api_options', 'api_key']],
  ['client_key', ['configuration', 'api_options', 'key_file']],
  ['gcp_service_account', ['authentication', 'gcp_service_account']],
  ['exec_environment', ['authentication', 'aws_secret_access_key']],
]);

export function credentialsIn(config: Expression): Expression[] {
  const parts = [...credentialPaths.values()].map((path) => partAt(config, ...path));
  return parts.filter((part) => !isEmpty(part));
}

const settingsOnce = oncePerLowering<ExpressionMap>();

/** Many nodes repeat one plain configuration, and the instances of a node share theirs. */
export function settingsOf(config: Written, context: MappingContext): ExpressionMap {
  const folded = fold(config.value);
  const isPlain = isConstant(folded) && isKnown(folded) && !isMarked(folded);
  const key = isPlain ? formatJson(folded) : config.value;
  return settingsOnce(context, key, () => translated(config, context));
}

/** A setting that is known now is a constant. Any other is worked out, and checked, on each run. */
function translated(config: Written, context: MappingContext): ExpressionMap {
  const folder = context.projectPath('.');
  const now = settingsNow(config, folder);
  warnOfShadowed(config, context);
  const set = mapOf(Object.entries(now).filter(([, value]) => value !== null));
  return mapMembers(set, (value, name): Expression => {
    const isCredential = credentialPaths.has(name);
    if (isKnown(value)) return isCredential ? conceal(value) : value;
    const call = new Call('kubernetes_setting', [name, config.value, folder], config.locate);
    return isCredential ? concealExpression(call) : call;
  });
}

function settingsNow({ value, locate }: Written, folder: string): ValueMap {
  try {
    return clusterSettings(preview(value), folder);
  } catch (thrown) {
    if (!(thrown instanceof TopoplanError)) throw thrown;
    const located = thrown.diagnostics.map(({ path, ...found }) => ({ ...locate(path), ...found }));
    throw new TopoplanError(located);
  }
}

function warnOfShadowed({ value, locate }: Written, context: MappingContext): void {
  const source = (name: string): Expression => partAt(value, 'configuration', name);
  const [first = '', ...others] = kubeconfigSources.filter((name) => !isEmpty(source(name)));
  if (!isKnown(preview(source(first)))) return;
  for (const name of others) {
    const message = `${name} is not used, since ${first} comes before it.`;
    context.warn(warning('unused-connection', message, locate(['configuration', name])));
  }
}
