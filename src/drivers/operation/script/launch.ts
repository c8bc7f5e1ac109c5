import { posix } from 'node:path';
import { hasPythonName, importsCloudify } from '../../../model/script-language.js';
import type { Invocation } from '../invocation.js';
import { ctxFunction, ctxProgram } from '../shell-programs.js';
import type { Launch } from '../site.js';
import { argvOf } from './command.js';
import { pythonPackage } from './python-package.js';

interface Source {
  readonly name: string;
  readonly text: string;
}

export const python = 'python3';

/** Python would otherwise hold its output back, and an old one would refuse all but ASCII. */
const pythonVariables = new Map([
  ['PYTHONUNBUFFERED', '1'],
  ['PYTHONIOENCODING', 'utf-8'],
]);

/** How a script starts from a private folder. */
export function launchOf(source: Source, invocation: Invocation, folder: string): Launch {
  const { name, text } = source;
  const { isEvaluated } = invocation;
  const script = `script/${fileNameOf(name, isEvaluated)}`;
  const hasPackage = isEvaluated || importsCloudify(text);
  const mayRunPython = hasPackage || hasPythonName(name) || text.includes('python');
  const searchPaths = new Map([['PATH', posix.join(folder, 'bin')]]);
  // An evaluated script finds the package beside its launcher, and does not pass it on.
  if (hasPackage && !isEvaluated) searchPaths.set('PYTHONPATH', posix.join(folder, 'python'));
  return {
    files: new Map([
      ['bin/ctx', ctxProgram(folder)],
      ['bin/ctx-sh', ctxFunction],
      ...(hasPackage ? pythonPackage : []),
      [script, text],
    ]),
    argv: commandOf(source, invocation, folder, posix.join(folder, script)),
    variables: new Map([...(mayRunPython ? pythonVariables : []), ...invocation.variables]),
    searchPaths,
  };
}

function fileNameOf(script: string, isEvaluated: boolean): string {
  const name = posix.basename(script);
  if (/^\w[\w.-]{0,99}$/.test(name)) return name;
  return isEvaluated || hasPythonName(script) ? 'script.py' : 'script.sh';
}

function commandOf(
  { name, text }: Source,
  { isEvaluated, prefix, args }: Invocation,
  folder: string,
  path: string,
): Launch['argv'] {
  let program: Launch['argv'] = [path];
  if (isEvaluated) program = [python, posix.join(folder, 'python/run_script.py'), path];
  else if (prefix.length === 0 && !text.startsWith('#!')) {
    program = [hasPythonName(name) ? python : '/bin/sh', path];
  }
  const before = isEvaluated ? [] : prefix;
  if (before.length + args.length === 0) return program;
  return argvOf([...before, ...program.map((word) => [{ text: word, isData: true }]), ...args]);
}
