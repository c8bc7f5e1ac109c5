import { formatInstance } from '../../model/address.js';
import { isCredentialName } from '../../model/credentials.js';
import {
  Call,
  concealExpression,
  isExpressionMap,
  mapOperands,
  termsOf,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { moduleDriver, moduleType, namesPlace } from '../../model/module/names.js';
import type { Path } from '../../model/path.js';
import type { Instance } from '../../model/topology.js';
import { isList, mapMembers, mapOf } from '../../model/value.js';
import type { MappedResource, MappingContext } from '../mapping.js';
import { unignorable } from '../mapping/ignored-changes.js';
import { together } from '../mapping/together.js';
import { filledMembers, isEmpty, opened, partAt, peek } from '../written/preview.js';
import { earlyBoolean, inside, propertyOf, type Written } from '../written/written.js';
import { flagInputs } from './flags.js';
import { checkInstallation, executableOf } from './program.js';
import { overridesBackend, refuseExtras } from './refusals.js';
import { sourceOf } from './source.js';

/**
 * What the module is goes into `inputs`, which state keeps by value. How it reaches its cloud goes
 * into the connection, which state keeps as expressions, so that each run reads secrets afresh.
 */
export async function moduleOf(
  instance: Instance,
  context: MappingContext,
): Promise<MappedResource> {
  const config = propertyOf(instance, 'resource_config');
  const [source, flags, upgrade, ignoreChanges] = await together(
    () => sourceOf(config, context),
    () => flagInputs(inside(config, 'flags_override')),
    () => earlyBoolean(propertyOf(instance, 'provider_upgrade')),
    () => ignoredInputs(instance),
    () => refuseExtras(instance),
    () => checkInstallation(instance, context),
  );
  const sensitive = [...source.credentials];
  const guarded = (expression: Expression, marked?: ReadonlySet<string>): Expression => {
    const container = opened(expression);
    if (!isExpressionMap(container)) {
      return container instanceof Call ? expression : mapOperands(container, (it) => guarded(it));
    }
    return mapMembers(container, (member, name) => {
      if (isEmpty(member) || typeof peek(member) === 'boolean') return member;
      if (!isCredentialName(name) && !marked?.has(name)) return guarded(member);
      sensitive.push(member);
      return concealExpression(member);
    });
  };
  const setting = (name: string): Expression => partAt(config.value, name);
  const variables = guarded(setting('variables'), source.declares?.sensitiveVariables);
  const settings = filledMembers({
    executable: executableOf(instance, context) ?? null,
    environment: guarded(setting('environment_variables')),
    ...providerSettings(config, guarded),
    secret_variables: secretVariables(variables),
  });
  const inputs = filledMembers({
    ...source.inputs,
    variables,
    tfvars: setting('tfvars'),
    required_providers: isEmpty(partAt(setting('required_providers'), 'required_providers'))
      ? null
      : setting('required_providers'),
    ...(overridesBackend(config) && { overrides_backend: true }),
    ...(peek(setting('log_stdout')) === false && { quiet: true }),
    ...(upgrade && { upgrade }),
    ...flags,
  });
  const locate = ([name, ...rest]: Path = []) =>
    config.locate(name === undefined ? [] : [fields.get(name) ?? name, ...rest]);
  return {
    mode: 'managed',
    type: moduleType,
    part: '',
    inputs,
    connection: { driver: moduleDriver, name: formatInstance(instance.address), settings, locate },
    ignoreChanges,
    sensitive,
    provides: [],
    requires: [],
    locate,
  };
}

/** The members of `resource_config` that the driver knows by another name. */
const fields = new Map<Path[number], string>([
  ['environment', 'environment_variables'],
  ['providers', 'provider'],
]);

/** `provider` is a list, a map that holds one, or a single provider with `name` and `options`. */
function providerSettings(
  config: Written,
  guarded: (expression: Expression) => Expression,
): ExpressionMap {
  const provider = partAt(config.value, 'provider');
  if (isList(peek(provider))) return { providers: guarded(provider) };
  const name = partAt(provider, 'name');
  const single = isEmpty(name) ? null : [{ name, options: partAt(provider, 'options') }];
  const listed = partAt(provider, 'providers');
  const providers = isEmpty(listed) ? single : listed;
  if (providers === null) return {};
  return { providers: guarded(providers), provider_file: partAt(provider, 'filename') };
}

/**
 * The variables that come from `get_secret` alone. One that names a place keeps its stored value,
 * as resources that are looked for in another place seem gone.
 */
function secretVariables(variables: Expression): Expression {
  if (!isExpressionMap(variables)) return null;
  const isRenewed = ([name, value]: [string, Expression]): boolean => {
    const calls = termsOf(value).flatMap((term) => (term instanceof Call ? [term.name] : []));
    return calls.includes('get_secret') && !calls.includes('attribute') && !namesPlace(name);
  };
  return mapOf(Object.entries<Expression>(variables).filter(isRenewed));
}

function ignoredInputs(instance: Instance): Path[] {
  return instance.lifecycle.ignoreChanges.map((path) => {
    const [property, field, ...rest] = path;
    if (property === 'resource_config' && field === 'variables') return [field, ...rest];
    const hint =
      "Name resource_config.variables or one of them, or use the module's own lifecycle.";
    throw unignorable(instance, path, hint);
  });
}
