import { formatAddress, formatDeclaration } from '../model/address.js';
import type { Configuration, Derivation, Derivations } from '../model/configuration.js';
import { formatPath } from '../model/path.js';
import type { Plan } from '../model/plan.js';
import { holdsSecret } from '../model/secret.js';
import { mapMembers, mapOf, member, type Value, type ValueMap } from '../model/value.js';
import { knownPart } from './terraform-values.js';

/** The `configuration` of Terraform's plan JSON. */
export function configurationJson(
  configuration: Configuration,
  plan: Plan,
  showSensitive: boolean,
): ValueMap {
  const expressions = (fields: Derivations): ValueMap => mapMembers(fields, expression);
  const expression = (derivation: Derivation): Value => {
    switch (derivation.kind) {
      case 'constant':
        return { constant_value: knownPart(derivation.value, showSensitive) };
      case 'computed':
        return referencesJson(derivation);
      case 'block':
        return expressions(derivation.fields);
      case 'blocks':
        return derivation.items.map(expressions);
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
  const resources = configuration.resources.map(({ address, ...resource }) =>
    present({
      address: formatDeclaration(address),
      mode: address.mode,
      type: address.type,
      name: address.instance.node,
      provider_config_key: keyOf(resource.driver, resource.connection),
      expressions: expressions(resource.inputs),
      schema_version: versions.get(formatDeclaration(address)) ?? 0,
      count_expression: address.instance.indexes.length
        ? { constant_value: resource.count }
        : undefined,
      depends_on: resource.dependsOn.map(formatDeclaration),
    }),
  );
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
    root_module: present({ outputs: mapOf(outputs), resources, variables: mapOf(variables) }),
  };
}

/** A reference is listed at each of its lengths, down to the resource's own address. */
function referencesJson({ inputs, references }: Derivation & { kind: 'computed' }): ValueMap {
  const traversals = references.flatMap(({ address, path }) => {
    const steps = path.map((_, cut) => formatPath(['_', ...path.slice(0, path.length - cut)]));
    return [
      ...steps.map((suffix) => formatAddress(address) + suffix.slice(1)),
      formatAddress(address),
      formatDeclaration(address),
    ];
  });
  return present({ references: [...new Set([...inputs.map((n) => `var.${n}`), ...traversals])] });
}

/** Leaves out what Terraform leaves out: members that are unset or empty. */
export function present(members: { readonly [key: string]: Value | undefined }): ValueMap {
  return mapOf(
    Object.entries(members).flatMap(([key, value]) => {
      const isEmpty = typeof value === 'object' && value !== null && !Object.keys(value).length;
      return value === undefined || isEmpty ? [] : [[key, value] as const];
    }),
  );
}
