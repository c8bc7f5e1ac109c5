import { bindBlueprint } from '../../blueprint/bind.js';
import { asPartOf } from '../../catalog/composition/inheritance.js';
import { labelsOf, mapAt, type Setting } from '../../catalog/composition/settings.js';
import { aliasesOf, declarationPrefix } from '../../model/address.js';
import { parentLabel } from '../../model/composition.js';
import { TopoplanError } from '../../model/diagnostic.js';
import { concealExpression, type ExpressionMap } from '../../model/expression.js';
import { mapMembers, unknown, Unknown } from '../../model/value.js';
import { learnSecretDefaults } from '../source.js';
import type { Parsed } from './child-blueprints.js';
import type { Composing, Delegate, Identity, Unit } from './units.js';

/** What a Component hands to its blueprint. */
export interface Handed {
  readonly inputs: Setting;
  readonly labels: Setting;
  readonly secrets: Setting;
}

/** Binds a Component's blueprint, with the parent's expressions as its inputs. */
export function bindChild(
  composing: Composing,
  component: Delegate,
  { id, blueprintId }: Identity,
  parsed: Parsed,
  handed: Handed,
): Unit {
  const { command } = composing;
  const { instance, unit: parent } = component;
  const { blueprint, source } = parsed;
  const prefix = declarationPrefix({ within: instance.address });
  const sensitive = [...blueprint.inputs]
    .filter(([name, { isHidden }]) => isHidden || composing.sensitiveInputs.includes(prefix + name))
    .map(([name]) => name);

  const given = mapAt(handed.inputs);
  const inputs: ExpressionMap =
    given instanceof Unknown
      ? mapMembers(Object.fromEntries(blueprint.inputs), () => unknown)
      : given;
  const own = mapAt(handed.secrets);
  const added = own instanceof Unknown ? {} : mapMembers(own, (it) => concealExpression(it));
  const secrets = { ...parent.secrets, ...added };
  component.concealed.push(
    ...sensitive.map((name) => [...handed.inputs.path, name]),
    ...Object.keys(added).map((name) => ['secrets', name]),
  );
  // A message about the Component may quote the line on which one of these is written.
  command.redactor.learn([added, sensitive.map((name) => concealExpression(inputs[name] ?? null))]);

  const formerlyWithin = aliasesOf(instance.address, instance.lifecycle).slice(1);
  const formerPrefixes = formerlyWithin.map((within) => declarationPrefix({ within }));
  const { topology, diagnostics } = bindBlueprint(blueprint, {
    countOf: (scalable) => composing.counts.countOf(scalable, prefix, formerPrefixes),
    within: instance.address,
    given: [],
    passed: Object.entries(inputs).map(([name, expression]) => ({
      name,
      expression,
      locate: () => handed.inputs.locate([name]),
    })),
    locatePassed: () => handed.inputs.locate(),
    sensitive: new Set(sensitive),
    missingInputs: 'error',
    deployment: id,
    blueprintName: blueprintId,
    labels: labelsOf(handed.labels).set(parentLabel, [parent.id]),
    secrets,
    instanceId: (address, names) => composing.ids.idOf(address, names, formerlyWithin),
  });
  command.redactor.learn(topology?.inputs.map(({ value }) => value) ?? null);
  if (!topology) learnSecretDefaults(command, source, sensitive);
  command.report(diagnostics.filter(({ severity }) => severity === 'warning'));
  if (!topology) throw new TopoplanError(diagnostics.filter((it) => it.severity === 'error'));
  const home = { deployment: id, blueprint: blueprintId };
  return { ...parsed, id, secrets, component, topology: asPartOf(instance, home, topology) };
}
