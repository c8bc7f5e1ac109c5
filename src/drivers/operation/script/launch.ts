import { posix } from 'node:path';
import type { Invocation } from '../invocation.js';
import { ctxProgram } from '../shell-programs.js';
import type { Launch } from '../site.js';

interface Source {
  readonly name: string;
  readonly text: string;
}

/** How a script starts from a private folder. */
export function launchOf({ name, text }: Source, invocation: Invocation, folder: string): Launch {
  const script = `script/${fileNameOf(name)}`;
  return {
    files: new Map([
      ['bin/ctx', ctxProgram(folder)],
      [script, text],
    ]),
    argv: commandOf(text, invocation, posix.join(folder, script)),
    variables: invocation.variables,
    searchPaths: new Map([['PATH', posix.join(folder, 'bin')]]),
  };
}

function fileNameOf(script: string): string {
  const name = posix.basename(script);
  return /^\w[\w.-]{0,99}$/.test(name) ? name : 'script.sh';
}

function commandOf(text: string, invocation: Invocation, path: string): Launch['argv'] {
  const { commandPrefix, args } = invocation;
  const hasShebang = text.startsWith('#!');
  if (commandPrefix === '' && args.length === 0) return hasShebang ? [path] : ['/bin/sh', path];

  const secrets: string[] = [];
  const words = args.map((word) =>
    word.isSecret ? `"\${${secrets.push(word.text)}}"` : word.text,
  );
  const prefix = commandPrefix || (hasShebang ? '' : '/bin/sh');
  return ['/bin/sh', '-c', [prefix, '"$0"', ...words].join(' '), path, ...secrets];
}
