import {
  declarationPrefix,
  formatAddress,
  formatDeclaration,
  formatLocalDeclaration,
  modulePrefix,
  modulesOf,
  type InstanceAddress,
  type ResourceAddress,
} from '../model/address.js';
import type { Configuration, Derivation, Derivations } from '../model/configuration.js';
import { formatPath, type Path } from '../model/path.js';
import type { Plan } from '../model/plan.js';
import { holdsSecret } from '../model/secret.js';
import { mapMembers, mapOf, member, type Value, type ValueMap } from '../model/value.js';
import { moduleConfiguration } from './terraform-modules.js';
import { knownPart, present } from './terraform-values.js';

/** Stands for the module that an instance is in. */
type Module = Pick<InstanceAddress, 'within'>;

/** The `configuration` of Terraform's plan JSON. */
export function configurationJson(
  configuration: Configuration,
  plan: Plan,
  showSensitive: boolean,
): ValueMap {
  const expressions = (fields: Derivations, module: Module = {}): ValueMap =>
    mapMembers(fields, (it) => expression(it, module));
  const expression = (derivation: Derivation, module: Module = {}): Value => {
    switch (derivation.kind) {
      case 'constant':
        return { constant_value: knownPart(derivation.value, showSensitive) };
      case 'computed':
        return referencesJson(derivation, module);
      case 'block':
        return expressions(derivation.fields, module);
      case 'blocks':
        return derivation.items.map((item) => expressions(item, module));
    }
  };
  const fullName = (driver: string): string => member(plan.drivers, driver)?.name ?? driver;
  const shortName = (driver: string): string => fullName(driver).split('/').at(-1) ?? '';
  const keyOf = (driver: string, name: string): string => shortName(driver) + (name && `.${name}`);
  const versions = new Map(
    plan.changes.map(({ address, planned }) => [
      formatDeclaration(address),
      planned?.schemaVersion,
    ]),
  );
  const sensitiveOutputs = new Set(
    plan.outputs.filter(({ after }) => holdsSecret(after?.value ?? null)).map(({ name }) => name),
  );

  const providers = configuration.connections.map(({ driver, name, constraint, settings }) => {
    const provider = present({
      name: shortName(driver),
      full_name: fullName(driver),
      alias: name || undefined,
      version_constraint: constraint ?? undefined,
      expressions: expressions(settings),
    });
    return [keyOf(driver, name), provider] as const;
  });
  const resources = configuration.resources.map(({ address, ...resource }) => ({
    modules: modulesOf(address.instance),
    json: present({
      address: formatLocalDeclaration(address),
      mode: address.mode,
      type: address.type,
      name: address.instance.node,
      provider_config_key: keyOf(resource.driver, resource.connection),
      expressions: expressions(resource.inputs, address.instance),
      schema_version: versions.get(formatDeclaration(address)) ?? 0,
      count_expression: address.instance.indexes.length
        ? { constant_value: resource.count }
        : undefined,
      depends_on: [
        ...new Set(resource.dependsOn.flatMap((it) => seenFrom(address.instance, it).slice(-1))),
      ],
    }),
  }));
  const outputs = configuration.outputs.map(({ name, description, value }) => {
    const output = present({
      expression: expression(value),
      sensitive: sensitiveOutputs.has(name) || undefined,
      description: description ?? undefined,
    });
    return [name, output] as const;
  });
  const variables = configuration.inputs.map((input) => {
    const variable = {
      ...(input.default !== null && { default: knownPart(input.default, showSensitive) }),
      ...(input.description !== null && { description: input.description }),
      ...(input.sensitive && { sensitive: true }),
    };
    return [input.name, variable] as const;
  });
  return {
    ...present({ provider_config: mapOf(providers) }),
    root_module: present({
      outputs: mapOf(outputs),
      ...moduleConfiguration(resources),
      variables: mapOf(variables),
    }),
  };
}

/** A reference is listed at each of its lengths, down to the resource's own address. */
function referencesJson(
  { inputs, references }: Derivation & { kind: 'computed' },
  module: Module,
): ValueMap {
  const prefix = declarationPrefix(module);
  const variables = inputs
    .filter((name) => name.startsWith(prefix))
    .map((name) => name.slice(prefix.length))
    .filter((name) => !name.startsWith('module.'));
  const traversals = references.flatMap(({ address, path }) => seenFrom(module, address, path));
  return present({
    references: [...new Set([...variables.map((n) => `var.${n}`), ...traversals])],
  });
}

/** A module names its own resources without its prefix, others by their module, and none outside. */
function seenFrom(module: Module, address: ResourceAddress, path: Path = []): string[] {
  const prefix = modulePrefix(module);
  const text = formatAddress(address);
  if (!text.startsWith(prefix)) return [];
  const call = modulesOf(address.instance).find((it) => modulePrefix(it) === prefix);
  if (call) return [`module.${call.node}`];
  const local = text.slice(prefix.length);
  const steps = path.map((_, cut) => formatPath(['_', ...path.slice(0, path.length - cut)]));
  return [...steps.map((it) => local + it.slice(1)), local, formatLocalDeclaration(address)];
}
