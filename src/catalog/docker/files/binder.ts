import { concealCredentials, concealedIn, type Naming } from '../../../model/credentials.js';
import { failure, TopoplanError } from '../../../model/diagnostic.js';
import { thisMachine, type Task } from '../../../model/task.js';
import type { Instance } from '../../../model/topology.js';
import type { Binder, Site } from '../../binder.js';
import { Fields } from '../../cloud/fields.js';
import type { MappingContext } from '../../mapping.js';
import { sendOverSsh } from '../../ssh/remote-task.js';
import { describeHosts } from '../../utilities/call-options.js';
import { peek } from '../../written/preview.js';
import { propertyOf, requireKeys } from '../../written/written.js';
import { contentsOf } from './contents.js';

const preparation = 'cloudify_docker.tasks.prepare_container_files';
const removal = 'cloudify_docker.tasks.remove_container_files';
const runner = 'container-files';

/** The addresses that the plugin takes for its own machine. */
const local = new Set<unknown>([null, '', '127.0.0.1', 'localhost', 'host.docker.internal']);

const keyNaming: Naming = () => 'key';

const hints = {
  address: 'Give docker_machine.docker_ip.',
  user: 'Give docker_machine.docker_user.',
  'key or password': 'Give docker_machine.docker_key.',
};

/** The two tasks of `container_files`, which fill a folder on the engine's machine and remove it. */
export const filesBinder: Binder = {
  plugin: 'docker',
  covers: (task) => task === preparation || task === removal,
  bind,
};

async function bind(site: Site, context: MappingContext): Promise<Task> {
  const { instance, operation, relationship } = site;
  if (relationship) {
    throw failure('unsupported-operation', 'Container files cannot be a task of a relationship.');
  }
  const { implementation: it, inputs, locate } = operation;
  requireKeys(
    { value: inputs, path: ['inputs'], locate: (rest = []) => locate(['inputs', ...rest]) },
    [],
  );

  const config = new Fields([propertyOf(instance, 'resource_config')]);
  const machine = machineOf(instance, config);
  const host = machine.take('docker_ip');
  const user = machine.take('docker_user');
  const key = concealCredentials(machine.take('docker_key'), 'docker_key', keyNaming);
  const isRemoval = it.kind === 'plugin' && it.task === removal;
  const contents = isRemoval ? { inputs: {} } : await contentsOf(config, context);
  const leftovers = (isRemoval ? machine : config).leftovers('Take it out.');
  if (leftovers.length > 0) throw new TopoplanError(leftovers);

  const task: Task = {
    ...contents,
    runner,
    name: isRemoval ? '(removal of container files)' : '(container files)',
    runsOn: thisMachine,
    text: isRemoval ? 'remove' : 'prepare',
    inputs: { ...contents.inputs, ...(!isRemoval && { docker_host: host }) },
    sensitive: concealedIn([key, contents.inputs]),
    standsFor: ['resource_config', 'docker_machine'],
  };
  if (local.has(peek(host))) return task;
  return sendOverSsh(task, {
    runner,
    runsOn: `host ${describeHosts(host, `of ${instance.id}`)}`,
    env: { host, user, key },
    settings: {},
    sensitive: [],
    hints,
  });
}

/** A derived type may have it as a property of its own, which wins. */
function machineOf(instance: Instance, config: Fields): Fields {
  const own = new Fields([propertyOf(instance, 'docker_machine')]);
  config.ignore('docker_machine');
  const machine = own.keys.length > 0 ? own : config.nested('docker_machine');
  // Only the plugin's other types read it.
  machine.ignore('container_volume');
  return machine;
}
