import { formatAddress } from '../model/address.js';
import {
  changesProtection,
  hasChanges,
  isEffective,
  summarize,
  type Change,
  type Drift,
  type Plan,
  type Reason,
} from '../model/plan.js';
import { operationType } from '../model/script-program.js';
import { reveal } from '../model/secret.js';
import { member, type ValueMap } from '../model/value.js';
import { creationLines, differenceLines } from './difference-text.js';
import { briefScripts, teardownOf } from './script-view.js';
import { painter, plural, printable, type Paint, type Tone } from './style.js';
import { keyText, valueLines } from './value-text.js';

const becomesSensitive = 'stays the same, but for what is sensitive';

export interface TextOptions {
  readonly color: boolean;
  readonly showSensitive: boolean;
}

/** A plan for a person to read: only what changes, and why. */
export function planText(plan: Plan, options: TextOptions): string {
  const writer = new PlanWriter(options);
  const { paint } = writer;
  const section = (title: string, lines: readonly string[]): string[][] =>
    lines.length === 0 ? [] : [[paint('bold', title), ...lines.map((line) => `  ${line}`)]];
  const drift = section(
    'Changed outside topoplan:',
    plan.drift.flatMap((it) => writer.drift(it)),
  );
  const blocks =
    plan.goal === 'inspect'
      ? drift
      : [
          ...drift,
          ...section(
            'Moved:',
            plan.moves.map(({ from, to }) => printable(`${from} -> ${to}`)),
          ),
          ...plan.changes
            .filter((it) => isEffective(it) || changesProtection(it))
            .map((it) => writer.change(it)),
          ...section('Outputs:', writer.outputs(plan)),
          ...section(
            'Deferred to the next plan:',
            plan.deferred.map(({ address, reason }) => printable(`${address}: ${reason}`)),
          ),
        ];
  return `${[...blocks, [paint('bold', verdict(plan))]].map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function verdict(plan: Plan): string {
  if (plan.goal === 'inspect') {
    return plan.drift.length === 0
      ? 'No drift.'
      : `Drift in ${plural(plan.drift.length, 'resource')}.`;
  }
  if (!hasChanges(plan)) return 'No changes.';
  const counts = Object.entries(summarize(plan.changes)).map(
    ([verb, count]) => `${count} to ${verb}`,
  );
  const deferred = plan.deferred.length > 0 ? [`${plan.deferred.length} deferred`] : [];
  return `Plan: ${[...counts, ...deferred].join(', ')}.`;
}

class PlanWriter {
  readonly paint: Paint;
  readonly #showSensitive: boolean;

  constructor({ color, showSensitive }: TextOptions) {
    this.paint = painter(color);
    this.#showSensitive = showSensitive;
  }

  change(change: Change): string[] {
    const [tone, sign, verb] = labelOf(change);
    const address = this.paint('bold', printable(formatAddress(change.address)));
    const notes = [
      ...(change.prior?.deposed ? ['left over from a replacement'] : []),
      ...(change.reason ? [explain(change.reason)] : []),
      ...(change.createFirst ? ['the new one is created first'] : []),
    ];
    const why = notes.length > 0 ? printable(` (${notes.join('; ')})`) : '';
    const protection = changesProtection(change)
      ? [change.protect ? 'becomes protected' : 'is no longer protected']
      : [];
    const mended = change.mended.map((name) =>
      printable(`${name} failed before, and runs as it has been edited since`),
    );
    const lines = this.#details(change);
    const concealed = lines.length === 0 && change.action === 'update' ? [becomesSensitive] : [];
    const details = [...lines, ...concealed, ...mended, ...protection].map((line) => `    ${line}`);
    return [`${this.paint(tone, `${sign} ${verb}`)} ${address}${why}`, ...details];
  }

  drift({ address, before, after }: Drift): string[] {
    const name = printable(formatAddress(address));
    if (!after) return [`${name} is gone`];
    const lines = differenceLines(this.#shown(before), this.#shown(after), this.paint);
    return [name, ...lines.map((line) => `  ${line}`)];
  }

  outputs({ outputs }: Plan): string[] {
    return outputs
      .filter(({ action }) => action !== 'no-op')
      .flatMap(({ name, action, before, after }) => {
        const [was = {}, is = {}] = [before, after].map((side) =>
          this.#shown({ [name]: side?.value ?? null }),
        );
        const lines = differenceLines(was, is, this.paint);
        if (lines.length > 0) return lines;
        const label = { create: '+', delete: '-', update: '~', 'no-op': ' ' }[action];
        return [`${label} ${keyText(name)}: ${action === 'update' ? becomesSensitive : 'null'}`];
      });
  }

  #details({ address, action, prior, planned, replacePaths }: Change): string[] {
    if (action === 'no-op') return [];
    const isScripts = address.type === operationType;
    const view = (value: ValueMap): ValueMap =>
      this.#shown(isScripts ? briefScripts(value) : value);
    if (!planned) {
      const id = member(view(prior?.value ?? {}), 'id');
      const teardown = isScripts ? teardownOf(prior?.value ?? {}) : [];
      if (teardown.length > 0) return [printable(`runs: ${teardown.join(', ')}`)];
      return id === undefined ? [] : [`id: ${valueLines(id).join(' ')}`];
    }
    if (!prior) return creationLines(view(planned.value), this.paint);
    return differenceLines(view(prior.value), view(planned.value), this.paint, {
      forcing: replacePaths,
      foldsUnknowns: action === 'replace' || isScripts,
    });
  }

  #shown(value: ValueMap): ValueMap {
    return this.#showSensitive ? reveal(value).value : value;
  }
}

function labelOf({ action, createFirst }: Change): [Tone, string, string] {
  switch (action) {
    case 'create':
      return ['green', '+', 'create'];
    case 'replace':
      return ['magenta', createFirst ? '+/-' : '-/+', 'replace'];
    case 'delete':
      return ['red', '-', 'delete'];
    case 'read':
      return ['cyan', '<=', 'read'];
    case 'update':
    case 'no-op':
    case 'forget':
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
