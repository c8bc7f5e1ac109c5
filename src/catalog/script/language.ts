import { failure } from '../../model/diagnostic.js';

/** A line that no shell script has, outside its quotes and here-documents. */
const pythonLine = new RegExp(
  `^[ \\t]*(?:${[
    String.raw`import [\w.]+(?: as \w+)?(?:[,;].*)?[ \t]*$`,
    String.raw`from [\w.]+ import\b`,
    String.raw`(?:def|class) \w+[(:]`,
    String.raw`(?:if|for|while|with|try)\b[^;\n]*:[ \t]*$(?<!\s:[ \t]*)`,
    String.raw`(?:raise|assert) \w`,
    // A call, but not the `name()` that starts a function.
    String.raw`(?:\w+=)?[A-Za-z_][\w.]*\((?![ \t]*\))`,
    String.raw`\w+(?:\.\w+)+\(`,
    String.raw`[A-Za-z_][\w.[\]'"]* = `,
  ].join('|')})`,
  'm',
);

const shellLine = /\$[\w({]|^[ \t]*(?:fi|done|esac|(?:echo|ctx|export|set|cd) +[\w'"/-].*)$/m;

const hereDocument = /<<-?[ \t]*['"\\]?(\w+)['"]?.*\n(?:.*\n)*?[ \t]*\1$/gm;
const quotation = /\\[^]|"""[^]*?"""|'''[^]*?'''|'[^']*'|"[^"\\]*(?:\\[^][^"\\]*)*"|(?<!\S)#.*/g;

/**
 * Cloudify takes an inline script for Python if it parses as Python. This agrees with that wherever
 * the script would then work: `ls -l` parses too, but only a shell can run it.
 */
export function isInlinePython(text: string): boolean {
  if (text.startsWith('#!')) return hasPythonShebang(text);
  const bare = text
    .replace(hereDocument, '')
    .replace(quotation, (found) => (/^['"]/.test(found) ? '""' : ''));
  if (!pythonLine.test(bare)) return false;
  if (!shellLine.test(bare)) return true;
  throw failure('ambiguous-script', 'This inline script has lines of both Python and shell.', {
    hint: 'Start it with "#!/bin/sh" or "#!/usr/bin/env python3".',
  });
}

export function hasPythonShebang(text: string): boolean {
  return /^#!.*\bpython/.test(text);
}

/** Takes away the indentation that all lines share, as Cloudify does for an inline script. */
export function dedent(text: string): string {
  const [first = '', ...others] = text.match(/^[ \t]*(?=\S)/gm) ?? [];
  let margin = first;
  for (const other of others) while (!other.startsWith(margin)) margin = margin.slice(0, -1);
  return margin === '' ? text : text.replace(new RegExp(`^${margin}`, 'gm'), '');
}

const pythonQuotation =
  /"""[^\\]*?(?:\\[^][^\\]*?)*?"""|'''[^\\]*?(?:\\[^][^\\]*?)*?'''|"[^"\\\n]*(?:\\[^][^"\\\n]*)*"|'[^'\\\n]*(?:\\[^][^'\\\n]*)*'|#.*/g;

/** Python without its comments, and with or without what its strings hold. Lines keep their numbers. */
export function pythonCode(text: string, strings: 'kept' | 'emptied'): string {
  return text.replaceAll('\r', '\n').replace(pythonQuotation, (found) => {
    if (found.startsWith('#')) return '';
    const isProse = /^(?:"""|''')/.test(found);
    return strings === 'kept' && !isProse ? found : `""${found.replace(/[^\n]/g, '')}`;
  });
}

export function shellCode(text: string): string {
  return text.replace(/^[ \t]*#.*/gm, '');
}
