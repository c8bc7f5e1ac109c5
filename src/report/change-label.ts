import type { Action, Change, Reason } from '../model/plan.js';
import type { Tone } from './style.js';

/** What follows a change's address, in brackets. */
export function notesOf({ action, prior, reason, createFirst }: Change): string[] {
  return [
    ...(prior?.deposed ? ['left over from a replacement'] : []),
    ...(reason ? [explain(reason)] : []),
    ...(action === 'forget'
      ? [
          `left in place, because it ${prior?.value['preexisting'] === false ? 'is still in use' : 'existed before'}`,
        ]
      : []),
    ...(createFirst ? ['the new one is created first'] : []),
  ];
}

export function labelOf({
  action,
  createFirst = false,
}: {
  action: Action;
  createFirst?: boolean;
}): [tone: Tone, sign: string, verb: string] {
  switch (action) {
    case 'create':
      return ['green', '+', 'create'];
    case 'replace':
      return ['magenta', createFirst ? '+/-' : '-/+', 'replace'];
    case 'delete':
      return ['red', '-', 'delete'];
    case 'read':
      return ['cyan', '<=', 'read'];
    case 'forget':
      return ['cyan', '=', 'leave'];
    case 'update':
    case 'no-op':
      return ['yellow', '~', 'update'];
  }
}

function explain(reason: Reason): string {
  switch (reason.kind) {
    case 'cannot-update':
      return 'it cannot be changed in place';
    case 'tainted':
      return 'its creation failed part way';
    case 'requested':
      return 'as requested';
    case 'replaced-with':
      return `${reason.address} is replaced`;
    case 'relocated':
      return `its provider's ${reason.settings.join(', ')} changed, so it moves to another place`;
    case 'undeclared':
      return 'no longer in the blueprint';
    case 'scaled-down':
      return 'scaled down';
    case 'unplaced':
      return 'no longer placed there';
    case 'inputs-unknown':
      return 'during apply, when its inputs are known';
    case 'dependency-pending':
      return 'during apply, after what it depends on has changed';
  }
}
