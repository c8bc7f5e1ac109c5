import { warning } from '../../model/diagnostic.js';
import type { Planned, PlanRequest, ResourceObject, Warn } from '../../model/driver.js';
import { keepPrior } from '../../model/ignored-changes.js';
import { unknown, type ValueMap } from '../../model/value.js';
import { isRelationshipKey } from './lifecycle.js';
import { objectOf, propertiesOf } from './object.js';
import { keysOf, workFor } from './work.js';

export function planScripts(request: PlanRequest, warn: Warn): Planned {
  const { prior, ignoreChanges } = request;
  const inputs = prior ? keepPrior(request.inputs, prior.inputs, ignoreChanges) : request.inputs;
  const work = workFor(prior, inputs);
  if (work.kind === 'replace') {
    return { object: objectOf(inputs, unknown, {}), replacePaths: work.paths };
  }
  if (prior && work.phase === 'update') warnOfRelationships(prior, inputs, warn);
  const properties = work.due.length > 0 ? unknown : propertiesOf(prior);
  return { object: objectOf(inputs, properties, prior?.memo ?? {}), replacePaths: [] };
}

/** An update in place neither makes a new link nor undoes an old one, which could go unnoticed. */
function warnOfRelationships(prior: ResourceObject, inputs: ValueMap, warn: Warn): void {
  const only = (keys: string[], others: string[]): string[] =>
    keys.filter((key) => isRelationshipKey(key) && !others.includes(key));
  const skipped = [
    ...only(keysOf(inputs, 'install'), keysOf(prior.inputs, 'install')),
    ...only(keysOf(prior.inputs, 'uninstall'), keysOf(inputs, 'uninstall')),
  ];
  if (skipped.length === 0) return;
  warn(
    warning(
      'relationship-not-run',
      `An update in place does not run the added or removed operations ${skipped.join(', ')}.`,
      { hint: 'To run them, reinstall the node with --replace.' },
    ),
  );
}
