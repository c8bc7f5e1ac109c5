import type { Task } from '../../model/task.js';
import type { Binder, Site } from '../binder.js';
import type { MappingContext } from '../mapping.js';
import { onItsHost } from '../ssh/host.js';
import { scriptTask, sourceOf } from './source.js';
import { scriptTaskOf } from './task.js';

/** Scripts in files, inline ones, and the script plugin's own task. */
export const scriptBinder: Binder = {
  plugin: 'script',
  covers: (task) => task === scriptTask,
  bind: async (site, context) => onItsHost(await localTaskOf(site, context), site, context),
};

function localTaskOf({ operation }: Site, context: MappingContext): Promise<Task> {
  const { script_path: _path, script_source: _source, ...inputs } = operation.inputs;
  return scriptTaskOf(sourceOf(operation), inputs, context);
}
