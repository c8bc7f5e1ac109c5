import { failure, warning } from '../../model/diagnostic.js';
import type { Planned, PlanRequest, ResourceObject, Warn } from '../../model/driver.js';
import { keepPrior } from '../../model/ignored-changes.js';
import { valueAt } from '../../model/path.js';
import {
  errandMember,
  linkOf,
  operationOf,
  runsMember,
  runtimeProperties,
} from '../../model/script-program.js';
import { member, unknown, type ValueMap } from '../../model/value.js';
import { isOfLinks, whileRelinked } from './links.js';
import { idOf, objectOf, propertiesOf, summaryOf } from './object.js';
import { freshLinks, keysOf, unlinksOf, workFor } from './work.js';

export function planScripts(request: PlanRequest, warn?: Warn): Planned {
  const { prior, ignoreChanges } = request;
  if (isErrand(request.inputs)) return planErrand(prior, request.inputs);
  const inputs = prior ? keepPrior(request.inputs, prior.inputs, ignoreChanges) : request.inputs;
  const work = workFor(prior, inputs);
  if (!prior || work.kind === 'replace') {
    const object = objectOf(inputs, { id: unknown, properties: unknown, memo: {} });
    return { object, replacePaths: work.kind === 'replace' ? work.paths : [] };
  }
  if (work.phase === 'update') warnOfHalfLinks(prior, inputs, warn);
  const unlinks = unlinksOf(prior, inputs);
  const runs = [
    ...unlinks.map((key) => placed(key, prior.inputs)),
    ...work.due.map((key) => placed(key, inputs)),
  ];
  const onlyLinks = work.phase === 'update' && work.due.every((key) => linkOf(key) !== undefined);
  const changed = onlyLinks ? whileRelinked(prior) : unknown;
  const properties = runs.length > 0 ? changed : propertiesOf(prior);
  const object = objectOf(inputs, { id: idOf(prior), properties, memo: prior.memo });
  return {
    object: runs.length > 0 ? withMembers(object, { [runsMember]: runs }) : object,
    replacePaths: [],
    releasesFirst: unlinks.length > 0,
  };
}

function placed(operation: string, inputs: ValueMap): ValueMap {
  return { operation, runs_on: valueAt(summaryOf(inputs, operation), ['runs_on']) ?? null };
}

export function isErrand(inputs: ValueMap): boolean {
  return member(inputs, errandMember) !== undefined;
}

/** An errand changes nothing of what the object is declared to be. */
function planErrand(prior: ResourceObject | null, inputs: ValueMap): Planned {
  if (!prior) throw failure('not-applied', 'It has not been installed.', { hint: 'Apply first.' });
  const added = { ...inputs, [runtimeProperties]: unknown };
  return { object: withMembers(prior, added), replacePaths: [] };
}

function withMembers(object: ResourceObject, members: ValueMap): ResourceObject {
  return { ...object, value: { ...object.value, ...members } };
}

/** Cloudify leaves these out too, and says nothing. */
function warnOfHalfLinks(prior: ResourceObject, inputs: ValueMap, warn?: Warn): void {
  const fresh = freshLinks(prior, inputs);
  const skipped = keysOf(inputs, 'install').filter(
    (key) => isOfLinks(key, fresh) && operationOf(key) !== 'establish',
  );
  const [first] = skipped;
  if (first === undefined) return;
  const names = [...new Set(skipped.map(operationOf))].join(' and ');
  const others = new Set(skipped.map(linkOf)).size - 1;
  const targets = `${linkOf(first)}${others > 0 ? ` and ${others} more` : ''}`;
  warn?.(
    warning('establish-only', `It is installed already, so ${names} will not run for ${targets}.`, {
      hint: 'To have that happen, pass --replace for this node.',
    }),
  );
}
