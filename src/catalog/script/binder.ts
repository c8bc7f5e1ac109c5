import { failure } from '../../model/diagnostic.js';
import { thisMachine, type Task } from '../../model/task.js';
import type { Binder, Site } from '../binder.js';
import type { MappingContext } from '../mapping.js';
import { onItsHost } from '../ssh/host.js';
import { managerScripts, scriptPathOf, scriptTask } from './source.js';

/** Scripts in files, inline ones, and the script plugin's own task. */
export const scriptBinder: Binder = {
  plugin: 'script',
  covers: (task) => task === scriptTask,
  bind: async (site, context) => onItsHost(await localTaskOf(site, context), site, context),
};

async function localTaskOf({ operation }: Site, { files }: MappingContext): Promise<Task> {
  const { implementation } = operation;
  const path = scriptPathOf(operation);
  if (path === undefined && implementation.kind !== 'inline') {
    throw unsupported('A script whose path is not known before apply', 'Name it in the blueprint.');
  }
  if (path?.startsWith(managerScripts)) {
    throw unsupported("A script of Cloudify's manager", 'Bind the operation to one of your own.');
  }
  const raw = implementation.kind === 'inline' ? implementation.text : await files.read(path ?? '');
  if (raw === undefined) throw failure('missing-script', `The script ${path} does not exist.`);
  // A checkout on Windows must neither break a script nor plan to run it again.
  const text = raw.replaceAll('\r\n', '\n');

  const language = foreignLanguageOf(path, text);
  if (language) {
    throw unsupported(`A ${language} script`, 'Call it from a shell script, which has ctx.');
  }
  const method = missingFromCtx.exec(text.replace(/^\s*#.*/gm, ''))?.[1]?.replaceAll('-', '_');
  if (method) throw unsupported(`"ctx ${method}"`, 'docs/scripts.md lists what ctx has.');

  const { script_path: _, ...others } = operation.inputs;
  const inputs = implementation.kind === 'plugin' ? others : operation.inputs;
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
