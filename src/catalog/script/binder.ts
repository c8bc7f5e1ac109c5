import { failure } from '../../model/diagnostic.js';
import type { Task } from '../../model/task.js';
import type { Binder, Site } from '../binder.js';
import type { MappingContext } from '../mapping.js';
import { onItsHost } from '../ssh/host.js';
import { scriptPathOf, scriptTask } from './source.js';
import { scriptTaskOf } from './task.js';

/** Scripts in files, inline ones, and the script plugin's own task. */
export const scriptBinder: Binder = {
  plugin: 'script',
  covers: (task) => task === scriptTask,
  bind: async (site, context) => onItsHost(await localTaskOf(site, context), site, context),
};

async function localTaskOf({ operation }: Site, context: MappingContext): Promise<Task> {
  const { implementation } = operation;
  if (implementation.kind === 'inline') {
    return scriptTaskOf({ text: implementation.text }, operation.inputs, context);
  }
  const path = scriptPathOf(operation);
  if (path === undefined) {
    const message = 'A script whose path is not known before apply is not supported.';
    throw failure('unsupported-operation', message, { hint: 'Name it in the blueprint.' });
  }
  const { script_path: _, ...others } = operation.inputs;
  const inputs = implementation.kind === 'plugin' ? others : operation.inputs;
  return scriptTaskOf({ path }, inputs, context);
}
