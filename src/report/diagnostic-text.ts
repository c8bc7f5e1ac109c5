import type { Diagnostic } from '../model/diagnostic.js';
import { printable, type Paint } from './style.js';

/** A diagnostic with its place, the line that it is about, and the next thing to try. */
export function diagnosticText(diagnostic: Diagnostic, paint: Paint): string {
  const { severity, code, message, address, file, line, column, excerpt, hint } = diagnostic;
  const tone = severity === 'error' ? 'red' : 'yellow';
  const [first = '', ...rest] = message.split('\n').map(printable);
  const subject = address === undefined ? '' : `${printable(address)}: `;
  const place = [file, line, column].filter((part) => part !== undefined).join(':');
  const lines = [
    `${paint(tone, `${severity}[${code}]`)}: ${subject}${first}`,
    ...rest.map((text) => `  ${text}`),
    ...(place === '' ? [] : [`  at ${printable(place)}`]),
    ...(excerpt === undefined ? [] : frame(excerpt, line ?? 1, column ?? 1, paint)),
    ...(hint?.split('\n').map((text) => `  ${paint('cyan', 'hint:')} ${printable(text)}`) ?? []),
  ];
  return `${lines.join('\n')}\n`;
}

const widestFrame = 100;

/** A long line is cut to the part around the column. */
function frame(excerpt: string, line: number, column: number, paint: Paint): string[] {
  const start = excerpt.length > widestFrame ? Math.max(0, column - 1 - widestFrame / 2) : 0;
  const lead = start > 0 ? '...' : '';
  const tail = excerpt.length > start + widestFrame ? '...' : '';
  const shown = lead + printable(excerpt.slice(start, start + widestFrame)) + tail;
  const indent = (lead + printable(excerpt.slice(start, column - 1))).replace(/[^\t]/gu, ' ');
  const gutter = (label: string): string =>
    paint('dim', `  ${label.padStart(String(line).length)} |`);
  return [`${gutter(String(line))} ${shown}`, `${gutter('')} ${indent}${paint('red', '^')}`];
}
