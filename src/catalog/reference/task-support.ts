import type { ExpressionMap } from '../../model/expression.js';
import { member } from '../../model/value.js';
import type { Mapping } from '../mapping.js';
import { managerScripts } from '../script-source.js';
import { foreignLanguageOf, supportOfTask } from '../support.js';

/** Whether topoplan can run `plugin.module.function` with these default inputs. */
export function isTaskSupported(
  implementation: string,
  inputs: ExpressionMap,
  mappings: readonly Mapping[],
): boolean {
  const [plugin = '', ...task] = implementation.split('.');
  if (mappings.some((it) => it.plugin === plugin && it.covers(task.join('.')))) return true;
  const path = member(inputs, 'script_path');
  return (
    supportOfTask(plugin, task.join('.')) && (typeof path !== 'string' || isScriptSupported(path))
  );
}

/** Judges by the path alone. What the script holds and where it runs are for `audit` to check. */
export function isScriptSupported(path: string): boolean {
  return !path.startsWith(managerScripts) && foreignLanguageOf(path) === undefined;
}
