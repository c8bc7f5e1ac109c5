import { clusterIn } from '../model/address.js';
import type { Event, Outcome, StepAction } from '../model/event.js';
import { groupBy } from '../model/grouping.js';
import { diagnosticText } from './diagnostic-text.js';
import { briefList } from './listing.js';
import { printable, type Paint, type Tone } from './style.js';

const verbs: Record<StepAction, readonly [running: string, done: string]> = {
  create: ['creating', 'created'],
  update: ['updating', 'updated'],
  unlink: ['unlinking', 'unlinked'],
  delete: ['deleting', 'deleted'],
  read: ['reading', 'read'],
  forget: ['forgetting', 'left in place'],
};

const tones: Record<Outcome, Tone> = {
  done: 'green',
  failed: 'red',
  skipped: 'yellow',
  deferred: 'yellow',
};

/** The lines that tell a person of an event, or nothing. */
export function eventText(event: Event, paint: Paint): string {
  switch (event.kind) {
    case 'diagnostic':
      return diagnosticText(event.diagnostic, paint);
    case 'download':
      return `Downloading ${printable(`${event.provider} ${event.version}`)}\n`;
    case 'planned':
    case 'analyzed':
    case 'finding':
      return '';
    case 'wave-started':
      return `${paint('bold', `Wave ${event.wave} of ${event.waves}`)}: ${briefList(event.clusters)}\n`;
    case 'step-started':
      return `${printable(event.address)}: ${verbs[event.action][0]}\n`;
    case 'step-finished': {
      const { address, action, outcome } = event;
      const word = outcome === 'done' ? verbs[action][1] : `${action} ${outcome}`;
      return `${printable(address)}: ${paint(tones[outcome], word)}\n`;
    }
    case 'log': {
      const prefix = paint('dim', `${printable(event.address)} |`);
      return event.line
        .split('\n')
        .map((line) => `${prefix} ${printable(asDrawn(line))}\n`)
        .join('');
    }
    case 'finished':
      return finishedText(event, paint);
  }
}

/** Without a script's colours, and as its last redraw has left it. */
function asDrawn(line: string): string {
  const [start, ...coded] = line.split('\u001b[');
  const plain = coded.map((it) =>
    /^[\d;]*[mK]/.test(it) ? it.replace(/^[\d;]*./, '') : `\u001b[${it}`,
  );
  return [start, ...plain].join('').split('\r').findLast(Boolean) ?? '';
}

function finishedText(event: Event & { kind: 'finished' }, paint: Paint): string {
  const { done, failed, skipped, deferred } = event;
  const undone = Object.entries({ failed, skipped, deferred }).filter(([, all]) => all.length > 0);
  const counts = [
    `${done.create} created, ${done.update} updated, ${done.replace} replaced, ${done.delete} deleted`,
    ...undone.map(([word, addresses]) => `${addresses.length} ${word}`),
  ];
  const lines = [
    paint('bold', `${undone.length > 0 ? 'Incomplete' : 'Done'}: ${counts.join('; ')}.`),
    ...undone.map(([word, addresses]) => `  ${word}: ${undoneText(addresses)}`),
  ];
  return `${lines.join('\n')}\n`;
}

/** A few addresses are named. Of many, the clusters say more than the first addresses would. */
function undoneText(addresses: readonly string[]): string {
  if (addresses.length <= 4) return briefList(addresses);
  const byCluster = groupBy(addresses, clusterIn);
  const unplaced = byCluster.get(undefined);
  const placed = [...byCluster].flatMap(([cluster, { length }]) =>
    cluster === undefined ? [] : [`${length} on ${cluster}`],
  );
  const rest = placed.length > 6 ? ' clusters' : '';
  return [
    ...(placed.length > 0 ? [briefList(placed, 5) + rest] : []),
    ...(unplaced ? [briefList(unplaced, 3)] : []),
  ].join('; ');
}
