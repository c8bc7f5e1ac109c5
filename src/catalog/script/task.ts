import { failure } from '../../model/diagnostic.js';
import type { ExpressionMap } from '../../model/expression.js';
import { thisMachine, type Task } from '../../model/task.js';
import type { MappingContext } from '../mapping.js';
import { managerScripts } from './source.js';

export type ScriptSource = { readonly path: string } | { readonly text: string };

/**
 * A script as a task for this machine. `inputs` are the script's own, with `process` among them.
 * Whoever sends it elsewhere changes `runner` and `runsOn`, adds `settings`, and keeps the rest.
 */
export async function scriptTaskOf(
  source: ScriptSource,
  inputs: ExpressionMap,
  { files }: MappingContext,
): Promise<Task> {
  const path = 'path' in source ? source.path : undefined;
  if (path?.startsWith(managerScripts)) {
    throw unsupported("A script of Cloudify's manager", 'Bind the operation to one of your own.');
  }
  const raw = 'text' in source ? source.text : await files.read(source.path);
  if (raw === undefined) throw failure('missing-script', `The script ${path} does not exist.`);
  // A checkout on Windows must neither break a script nor plan to run it again.
  const text = raw.replaceAll('\r\n', '\n');

  const language = foreignLanguageOf(path, text);
  if (language) {
    throw unsupported(`A ${language} script`, 'Call it from a shell script, which has ctx.');
  }
  const method = missingFromCtx.exec(text.replace(/^\s*#.*/gm, ''))?.[1]?.replaceAll('-', '_');
  if (method) throw unsupported(`"ctx ${method}"`, 'docs/scripts.md lists what ctx has.');

  return { runner: 'script', name: path ?? '(inline)', runsOn: thisMachine, text, inputs };
}

function unsupported(subject: string, hint: string): Error {
  return failure('unsupported-operation', `${subject} is not supported.`, { hint });
}

const missingFromCtx =
  /\bctx\b.*\b((?:download|get)[-_]resource[-_]and[-_]render|download[-_]directory|instance relationships)\b/;
const pythonImport = /^(import \w|from [\w.]+ import )/m;

/** The language of a script that is not run as a program of its own. An inline one has no path. */
export function foreignLanguageOf(path: string | undefined, text = ''): string | undefined {
  if (path?.endsWith('.ps1')) return 'PowerShell';
  const isPython =
    path === undefined ? !text.startsWith('#!') && pythonImport.test(text) : path.endsWith('.py');
  return isPython || /^(from|import) cloudify\b/m.test(text) ? 'Python' : undefined;
}
