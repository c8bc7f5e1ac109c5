import { Script } from 'node:vm';

/** Python's syntax where JavaScript's differs. Escapes and classes are taken whole. */
const token = /\\[^]|\[\^?\]?(?:\\[^]|[^\\\]])*\]|\(\?P<|\(\?P=\w+\)|\(\?#[^)]*\)|\{,\d+\}|\$/g;

/** A Python regular expression that matches at the start of a text, or `undefined` if invalid. */
export function compilePattern(pattern: string): RegExp | undefined {
  const [prefix = '', flags = ''] = /^\(\?([aimsux]+)\)/.exec(pattern) ?? [];
  const body = pattern.slice(prefix.length);
  const source = (flags.includes('x') ? withoutLayout(body) : body).replace(token, (found) => {
    if (found === '\\A') return '(?<![^])';
    if (found === '\\Z') return '(?![^])';
    if (found === '$') return flags.includes('m') ? found : '(?=\\n?$)';
    if (found === '(?P<') return '(?<';
    if (found.startsWith('(?P=')) return `\\k<${found.slice(4, -1)}>`;
    if (found.startsWith('(?#')) return '';
    if (found.startsWith('{')) return `{0${found.slice(1)}`;
    return found.replace(/^(\[\^?)\]/, '$1\\]');
  });
  try {
    return new RegExp(source, `y${[...new Set(flags.match(/[ims]/g))].join('')}`);
  } catch {
    return undefined;
  }
}

function withoutLayout(pattern: string): string {
  return pattern.replace(/(\\[^]|\[(?:\\[^]|[^\\\]])*\])|\s+|#.*/g, '$1');
}

const patienceMs = 1000;

/** `undefined` when the pattern backtracks without end, which only a script's timeout can stop. */
export function matchesPattern(pattern: RegExp, text: string): boolean | undefined {
  const test = (): boolean => new RegExp(pattern).test(text);
  try {
    return new Script('test()').runInNewContext({ test }, { timeout: patienceMs }) === true;
  } catch {
    return undefined;
  }
}
