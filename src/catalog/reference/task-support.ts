import type { ExpressionMap } from '../../model/expression.js';
import { member } from '../../model/value.js';
import { isCompositionTask } from '../composition/tasks.js';
import type { TaskSupport } from '../plugins.js';
import { scriptBinder } from '../script/binder.js';
import { refusalOfPath } from '../script/task.js';

/** Whether topoplan can run `plugin.module.function` with these default inputs. */
export function isTaskSupported(
  implementation: string,
  inputs: ExpressionMap,
  support: readonly TaskSupport[],
): boolean {
  const [plugin = '', ...task] = implementation.split('.');
  const covers = (it: TaskSupport): boolean => it.plugin === plugin && it.covers(task.join('.'));
  if (support.some(covers) || isCompositionTask(task.join('.'))) return true;
  const path = member(inputs, 'script_path');
  return covers(scriptBinder) && (typeof path !== 'string' || isScriptSupported(path));
}

/** Judges by the path alone. What the script holds and where it runs are for `audit` to check. */
export function isScriptSupported(path: string): boolean {
  return refusalOfPath(path) === undefined;
}
