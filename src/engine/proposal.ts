import type { Planned, ResourceObject, Subject } from '../model/driver.js';
import { evaluate, type Scope } from '../model/evaluation.js';
import type { Resource } from '../model/resource.js';
import type { Value, ValueMap } from '../model/value.js';
import type { Link } from './connections.js';
import { driverOf, subjectOf, type Run } from './run.js';
import { concealEchoes, keepSecrets } from './secrecy.js';

/** One resource with all that asking its driver about it needs. */
export interface Case {
  readonly resource: Resource;
  readonly subject: Subject;
  readonly link: Link;
  readonly inputs: ValueMap;
}

/** Works out a resource's inputs and has its driver check them. `accepted` is as for `validate`. */
export async function inputsOf(
  run: Run,
  resource: Resource,
  scope: Scope,
  accepted?: ValueMap,
): Promise<ValueMap> {
  const given = evaluate(resource.inputs, scope);
  run.redactor.learn(given);
  const driver = driverOf(run, resource.connection.driver);
  const { ignoreChanges } = resource.lifecycle;
  const inputs = await driver.validate(subjectOf(run, resource), given, ignoreChanges, accepted);
  run.redactor.learn(inputs);
  return inputs;
}

export function preview({ subject, link, inputs }: Case): ResourceObject {
  const value = link.driver.preview(subject, inputs);
  return concealEchoes({ inputs: {}, value, memo: {}, schemaVersion: 0 }, inputs);
}

/** A look-up may read back a secret of the resources that it comes after, whose values are `sources`. */
export async function lookUp(
  { subject, link, inputs }: Case,
  sources: readonly Value[],
): Promise<ResourceObject> {
  const found = await (await link.open()).lookUp(subject, inputs);
  return concealEchoes(found, [inputs, sources], link.settings);
}

/** Asks the driver what would become of `prior`. A new object ignores no changes. */
export async function propose(
  it: Case,
  prior: ResourceObject | null,
  isVacated = false,
): Promise<Planned> {
  const { resource, subject, link, inputs } = it;
  const ignoreChanges = prior ? resource.lifecycle.ignoreChanges : [];
  const planned = await (
    await link.open()
  ).plan(subject, { prior, inputs, ignoreChanges, isVacated });
  const object = keepSecrets(planned.object, prior, 'unchanged');
  return { ...planned, object: concealEchoes(object, inputs, link.settings) };
}
