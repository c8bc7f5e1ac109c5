import { failure, TopoplanError, warning, type Diagnostic } from '../../model/diagnostic.js';
import type { ExpressionMap } from '../../model/expression.js';
import {
  hasPythonName,
  importsCloudify,
  inlineNames,
  isEvaluated,
  reachOf,
} from '../../model/script-language.js';
import { thisMachine, type Task } from '../../model/task.js';
import type { MappingContext } from '../mapping.js';
import { oncePerLowering } from '../mapping/once.js';
import { carryFiles } from './carried-files.js';
import { dedent, hasPythonShebang, isInlinePython, pythonCode, shellCode } from './language.js';
import { refusalsOf, type Language } from './needs.js';
import { settingOf, withDataMarked } from './process.js';
import { managerScripts, type ScriptSource } from './source.js';

type Reading = Pick<Task, 'name' | 'text' | 'files' | 'ctx'>;

/** A node's instances share their scripts, so each is read and searched once. */
const readOnce = oncePerLowering<Promise<Reading>>();

/**
 * A script as a task for this machine. `inputs` are the script's own, with `process` among them.
 * Whoever sends it elsewhere changes `runner` and `runsOn`, adds `settings`, and keeps the rest.
 */
export async function scriptTaskOf(
  source: ScriptSource,
  inputs: ExpressionMap,
  context: MappingContext,
): Promise<Task> {
  const setting = settingOf(inputs, 'eval_python');
  const key = JSON.stringify([source, setting]);
  const reading = await readOnce(context, key, () => readScript(source, setting, context));
  if (isEvaluated(reading.name, setting) && settingOf(inputs, 'command_prefix')) {
    const message = `process.command_prefix has no effect on ${reading.name}, as in Cloudify.`;
    const hint = 'To start the script as a program, set process.eval_python to false.';
    context.warn(warning('ignored-setting', message, { hint }));
  }
  return { ...reading, runner: 'script', runsOn: thisMachine, inputs: withDataMarked(inputs) };
}

/** Why no script at this path can run, whatever it holds. */
export function refusalOfPath(path: string): TopoplanError | undefined {
  if (path.startsWith(managerScripts)) {
    return unsupported(
      "A script of Cloudify's manager",
      "FileSystem's partition and format a disk whatever it holds. Bind the operation to a script of your own: see docs/ssh.md.",
    );
  }
  if (!/\.ps1$/i.test(path)) return undefined;
  return unsupported('A PowerShell script', 'Call it from a shell script, which has ctx.');
}

async function readScript(
  source: ScriptSource,
  setting: unknown,
  context: MappingContext,
): Promise<Reading> {
  const text = await textOf(source, context);
  const isInline = 'text' in source;
  const inlineLanguage =
    isInline && (setting === true || isInlinePython(text)) ? 'python' : 'shell';
  const name = isInline ? inlineNames[inlineLanguage] : source.path;
  const language = languageOf(name, text, setting);

  const code = language === 'shell' ? shellCode(text) : pythonCode(text, 'kept');
  const { files, templates, leftOut } = await carryFiles(code, context);
  const refusals: Diagnostic[] = [
    ...refusalsOf(text, language, name),
    ...[...templates].flatMap(([path, template]) => refusalsOf(template, 'template', path)),
  ];
  if (refusals.length > 0) throw new TopoplanError(refusals);

  const reach = reachOf([text, ...templates.values()].join('\n'));
  const ctx = { reach, folder: context.projectPath('.'), leftOut };
  return { name, text, ctx, ...(Object.keys(files).length > 0 && { files }) };
}

function languageOf(name: string, text: string, setting: unknown): Language {
  if (isEvaluated(name, setting)) return 'python';
  if (!hasPythonName(name) && !hasPythonShebang(text)) return 'shell';
  return text.startsWith('#!') && !importsCloudify(text) ? 'any-python' : 'python';
}

async function textOf(source: ScriptSource, { files }: MappingContext): Promise<string> {
  // A checkout on Windows must neither break a script nor plan to run it again.
  const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');
  if ('text' in source) return dedent(withLineFeeds(source.text));
  const refusal = refusalOfPath(source.path);
  if (refusal) throw refusal;
  const text = await files.read(source.path);
  if (text === undefined)
    throw failure('missing-script', `The script ${source.path} does not exist.`);
  return withLineFeeds(text);
}

function unsupported(subject: string, hint: string): TopoplanError {
  return failure('unsupported-operation', `${subject} is not supported.`, { hint });
}
