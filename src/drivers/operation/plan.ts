import type { Planned, PlanRequest } from '../../model/driver.js';
import { keepPrior } from '../../model/ignored-changes.js';
import { unknown } from '../../model/value.js';
import { objectOf, propertiesOf } from './object.js';
import { workFor } from './work.js';

export function planScripts(request: PlanRequest): Planned {
  const { prior, ignoreChanges } = request;
  const inputs = prior ? keepPrior(request.inputs, prior.inputs, ignoreChanges) : request.inputs;
  const work = workFor(prior, inputs);
  if (work.kind === 'replace') {
    return { object: objectOf(inputs, unknown, {}), replacePaths: work.paths };
  }
  const properties = work.due.length > 0 ? unknown : propertiesOf(prior);
  return { object: objectOf(inputs, properties, prior?.memo ?? {}), replacePaths: [] };
}
