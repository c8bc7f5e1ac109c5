import { formatDeclaration, type ResourceAddress } from '../../model/address.js';
import type { Configuration, Derivation, Derivations } from '../../model/configuration.js';
import { fold } from '../../model/evaluation.js';
import {
  inputsOf,
  isConstant,
  isExpressionList,
  isExpressionMap,
  referencesOf,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { groupBy } from '../../model/grouping.js';
import { kubernetesDriver } from '../../model/kubernetes.js';
import { moduleDriver } from '../../model/module/names.js';
import { providerDriver, type Desired, type Resource } from '../../model/resource.js';
import type { Shape, Shapes } from '../../model/shape.js';
import type { Topology } from '../../model/topology.js';
import { Literal, mapMembers, mapOf, type Value } from '../../model/value.js';
import { spellOut } from './spelling.js';

/** Describes where each input comes from. `targets` gives a resource's relationships' resources. */
export function describeConfiguration(
  topology: Topology,
  desired: Desired,
  shapesBySource: ReadonlyMap<string, Shapes>,
  targets: (resource: Resource) => readonly string[],
): Configuration {
  const shapes = new Map([...shapesBySource].map(([source, it]) => [providerDriver(source), it]));
  const addressOf = (key: string): ResourceAddress[] => {
    const resource = desired.resources.get(key);
    return resource ? [resource.address] : [];
  };
  const deriveAll = (map: ExpressionMap, shape: Shape | undefined): Derivations =>
    mapMembers(map, (expression, name) => derive(expression, shape?.fields?.get(name)));
  const derive = (expression: Expression, shape?: Shape): Derivation => {
    const nesting = shape?.isBlock && typeof shape.type !== 'string' ? shape.type[0] : undefined;
    if (nesting === 'object' && isExpressionMap(expression)) {
      return { kind: 'block', fields: deriveAll(expression, shape) };
    }
    const items = isExpressionList(expression) ? expression : [expression];
    if ((nesting === 'list' || nesting === 'set') && items.every(isExpressionMap)) {
      return { kind: 'blocks', items: items.map((item) => deriveAll(item, shape)) };
    }
    const inputs = inputsOf(expression);
    const folded = inputs.length === 0 ? fold(expression) : expression;
    if (isConstant(folded)) {
      const isText = folded instanceof Literal && shape?.type === 'string';
      return { kind: 'constant', value: isText ? folded.text : folded };
    }
    const references = referencesOf(expression).flatMap(({ address, path }) =>
      addressOf(address).map((found) => ({ address: found, path })),
    );
    return { kind: 'computed', inputs, references };
  };

  // Which of their values are secret shows only when they are planned, so none is repeated here.
  const withoutValues = (map: ExpressionMap): Derivations =>
    mapMembers(deriveAll(map, undefined), (it) =>
      it.kind === 'constant' ? { kind: 'computed', inputs: [], references: [] } : it,
    );
  const deriveFor = (driver: string, map: ExpressionMap, shape: Shape | undefined): Derivations =>
    driver === kubernetesDriver || driver === moduleDriver
      ? withoutValues(map)
      : deriveAll(map, shape);

  const declarations = groupBy(desired.resources.values(), (it) => formatDeclaration(it.address));
  const connections = new Map(desired.connections.map((it) => [`${it.driver} ${it.name}`, it]));
  return {
    inputs: topology.inputs.map((input) => ({
      name: input.name,
      value: asWritten(input.value),
      default: asWritten(input.default ?? null),
      description: input.description ?? null,
      sensitive: input.sensitive,
    })),
    connections: [...connections.values()].map(({ driver, name, settings }) => ({
      driver,
      name,
      constraint:
        topology.providers.find(({ source }) => providerDriver(source) === driver)?.version ?? null,
      settings: deriveFor(driver, settings, shapes.get(driver)?.settings),
    })),
    resources: [...declarations.values()].flatMap((all) => {
      const whole = all.filter(({ address }) => address.part === '');
      const instances = whole.length > 0 ? whole : all;
      return instances.slice(0, 1).map((first) => {
        const { address, connection, inputs } = first;
        const dependsOn = new Map(
          targets(first)
            .flatMap(addressOf)
            .map((it) => [formatDeclaration(it), it]),
        );
        return {
          address,
          driver: connection.driver,
          connection: connection.name,
          inputs:
            whole.length === 0
              ? withoutValues(allInputsOf(all))
              : deriveFor(
                  connection.driver,
                  inputs,
                  shapes.get(connection.driver)?.find(address.mode, address.type),
                ),
          dependsOn: [...dependsOn.values()],
          count: instances.length,
        };
      });
    }),
    outputs: desired.outputs
      .filter(({ kind }) => kind !== 'component')
      .map(({ name, value }, index) => ({
        name,
        description: topology.outputs[index]?.description ?? null,
        value: derive(value),
      })),
  };
}

/** The parts of a node, such as its rules, share one declaration, which so has the references of all. */
function allInputsOf(parts: readonly Resource[]): ExpressionMap {
  const byName = groupBy(
    parts.flatMap(({ inputs }) => Object.entries(inputs)),
    ([name]) => name,
  );
  return mapOf([...byName].map(([name, entries]) => [name, entries.map(([, value]) => value)]));
}

/** An input that holds functions has no one value, so it is shown with them spelt out. */
function asWritten(expression: Expression): Value {
  const spelt = fold(spellOut(fold(expression)));
  return isConstant(spelt) ? spelt : null;
}
