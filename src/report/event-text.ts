import type { Event, Outcome, StepAction } from '../model/event.js';
import { diagnosticText } from './diagnostic-text.js';
import { printable, type Paint, type Tone } from './style.js';

const verbs: Record<StepAction, readonly [running: string, done: string]> = {
  create: ['creating', 'created'],
  update: ['updating', 'updated'],
  delete: ['deleting', 'deleted'],
  read: ['reading', 'read'],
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
      return '';
    case 'wave-started':
      return `${paint('bold', `Wave ${event.wave} of ${event.waves}`)}: ${printable(event.clusters.join(', '))}\n`;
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
        .map((line) => `${prefix} ${printable(line)}\n`)
        .join('');
    }
    case 'finished': {
      const { done, failed, skipped, deferred } = event;
      const left = Object.entries({ failed, skipped, deferred })
        .filter(([, addresses]) => addresses.length > 0)
        .map(([word, addresses]) => `; ${addresses.length} ${word}`);
      const counts = `${done.create} created, ${done.update} updated, ${done.replace} replaced, ${done.delete} deleted`;
      return `${paint('bold', `${left.length > 0 ? 'Incomplete' : 'Done'}: ${counts}${left.join('')}.`)}\n`;
    }
  }
}
