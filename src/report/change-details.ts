import { formatAddress } from '../model/address.js';
import { sameExpression } from '../model/equality.js';
import { manifestType, releaseType } from '../model/kubernetes.js';
import { moduleType } from '../model/module/names.js';
import { changesProtection, isResource, type Change, type ChildChange } from '../model/plan.js';
import { operationType } from '../model/script-program.js';
import { member, type ValueMap } from '../model/value.js';
import { labelOf } from './change-label.js';
import { creationLines, differenceLines } from './difference-text.js';
import { differences, type Difference } from './difference.js';
import { objectName, viewOf } from './resource-view.js';
import { printable, type Paint } from './style.js';

export const becomesSensitive = 'stays the same, but for what is sensitive';

export interface Display {
  readonly paint: Paint;
  /** Reveals a value's secrets, if they were asked for. */
  readonly open: (value: ValueMap) => ValueMap;
}

/** The lines under a change's heading. None names its cluster, so equal changes can fold. */
export function detailLines(change: Change, display: Display): string[] {
  const lines = [
    ...doingLines(change),
    ...valueChangeLines(change, display),
    ...change.children.flatMap((child) => [
      ...arrivalLines(child, display),
      ...childLines(child, display),
    ]),
  ];
  const isSilent = lines.length === 0 && change.action === 'update';
  const protection = change.protect ? 'becomes protected' : 'is no longer protected';
  return [
    ...(existsAlready(change) ? ['exists already, and will never be deleted'] : []),
    ...(isSilent ? [silentUpdateLine(change)] : lines),
    ...change.mended.map((name) =>
      printable(`${name} failed before, and runs as it has been edited since`),
    ),
    ...(changesProtection(change) ? [protection] : []),
  ];
}

/** What differs in a resource that stays or, where nothing does, in the objects inside it. */
export function shownDifferences(change: Change, { open }: Display): Difference[] {
  const { address, prior, planned, children } = change;
  if (!prior || !planned) return [];
  const { inChange } = viewOf(address.type);
  const own = differences(open(inChange(prior.value)), open(inChange(planned.value)));
  if (own.length > 0) return own;
  return children.flatMap(({ before, after }) =>
    differences(before && open(before), after && open(after)),
  );
}

function doingLines({ address, action, prior, planned }: Change): string[] {
  const { doings } = viewOf(address.type);
  if (!doings || action === 'no-op') return [];
  return doings(prior?.value ?? null, planned?.value ?? null, action === 'update');
}

function valueChangeLines(change: Change, { paint, open }: Display): string[] {
  const { address, action, prior, planned, replacePaths } = change;
  if (action === 'no-op') return [];
  const { inChange, inRemoval } = viewOf(address.type);
  if (!planned) return inRemoval(open(prior?.value ?? {}));
  const after = open(inChange(planned.value));
  if (!prior) return creationLines(after, paint);
  return differenceLines(open(inChange(prior.value)), after, paint, {
    forcing: replacePaths,
    foldsUnknowns: action === 'replace' || address.type === operationType,
  });
}

function arrivalLines(
  { address, movedFrom, importing }: ChildChange,
  { paint }: Display,
): string[] {
  if (!importing && !movedFrom) return [];
  const name = printable(formatAddress(address));
  if (!movedFrom) return [`${paint('cyan', '<- import')} ${name}`];
  return [`${paint('cyan', '-> move')} ${printable(formatAddress(movedFrom))} to ${name}`];
}

export function childName(child: ChildChange, { open }: Display): string {
  if (isResource(child)) return printable(formatAddress(child.address));
  return objectName(open(child.after ?? child.before ?? {}));
}

/** A heading, and what differs, indented. */
export function childLines(child: ChildChange, display: Display): string[] {
  const { paint, open } = display;
  const { action, before, after, replacePaths = [] } = child;
  if (action === 'no-op') return [];
  const [was, is] = [before && open(before), after && open(after)];
  const [tone, sign, verb] = labelOf(child);
  const heading = `${paint(tone, `${sign} ${verb}`)} ${childName(child, display)}`;
  if (!is) return [heading];
  const lines = was
    ? differenceLines(was, is, paint, {
        forcing: replacePaths,
        foldsUnknowns: isResource(child) && action === 'replace',
      })
    : creationLines(is, paint);
  return [heading, ...lines.map((line) => `    ${line}`)];
}

function existsAlready({ address, action, planned }: Change): boolean {
  const isKubernetes = address.type === manifestType || address.type === releaseType;
  return (
    isKubernetes && action === 'create' && member(planned?.value ?? {}, 'preexisting') === true
  );
}

function silentUpdateLine({ address, prior, planned }: Change): string {
  const { inChange } = viewOf(address.type);
  const isSame = sameExpression(inChange(prior?.value ?? {}), inChange(planned?.value ?? {}));
  if (isSame && address.type === manifestType) return 'its manifest stays the same';
  if (isSame && address.type === releaseType) return 'its chart, values and objects stay the same';
  if (isSame && address.type === moduleType)
    return 'its resources stay the same, but for their records';
  return becomesSensitive;
}
