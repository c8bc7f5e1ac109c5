import type { Diagnostic } from '../model/diagnostic.js';
import { plural, printable, type Paint, type Tone } from './style.js';

type Status = 'ready' | 'unsupported' | 'invalid';

interface AuditView {
  readonly blueprints: readonly {
    readonly file: string;
    readonly status: Status;
    readonly reasons: readonly string[];
    readonly diagnostics: readonly Diagnostic[];
  }[];
  readonly causes: readonly {
    readonly reason: string;
    readonly blueprints: number;
    readonly alone: number;
  }[];
}

const tones: Record<Status, Tone> = { ready: 'green', unsupported: 'yellow', invalid: 'red' };
const [reasonsShown, causesShown] = [5, 25];

/** The blueprints by status, then the causes and the totals, which are left on the screen. */
export function auditText({ blueprints, causes }: AuditView, paint: Paint): string {
  const groups = (['ready', 'unsupported', 'invalid'] as const).map((status) => ({
    status,
    members: blueprints.filter((blueprint) => blueprint.status === status),
  }));
  const blocks = groups
    .filter(({ members }) => members.length > 0)
    .map(({ status, members }) => [
      paint(tones[status], `${status}:`),
      ...members.flatMap(blueprintLines),
    ]);
  if (causes.length > 0) {
    const rows = causes.map(({ reason, blueprints: count, alone }) => {
      return `${String(count).padStart(8)}${String(alone).padStart(7)}  ${printable(reason)}`;
    });
    blocks.push([
      paint('bold', '  blocks  alone  cause'),
      ...cut(rows, causesShown, ' '.repeat(17)),
    ]);
  }
  const totals = groups.map(({ status, members }) => `${members.length} ${status}`).join(', ');
  blocks.push([paint('bold', `${plural(blueprints.length, 'blueprint')}: ${totals}.`)]);
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function blueprintLines({ file, reasons, diagnostics }: AuditView['blueprints'][number]): string[] {
  const lines = reasons.map((reason) => {
    const { file: where, line } =
      diagnostics.find(({ message }) => message.startsWith(reason)) ?? {};
    const place = where === file ? `line ${line}` : `${where}:${line}`;
    return printable(`    ${reason}${line === undefined ? '' : ` (${place})`}`);
  });
  return [`  ${printable(file)}`, ...cut(lines, reasonsShown, '    ')];
}

function cut(lines: readonly string[], limit: number, indent: string): string[] {
  const more = lines.length - limit;
  return more > 1
    ? [...lines.slice(0, limit), `${indent}and ${more} more, which --json lists`]
    : [...lines];
}
