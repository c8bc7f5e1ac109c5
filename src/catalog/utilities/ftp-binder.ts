import { anything } from '../../model/calls/fields.js';
import { ftpFileFields, ftpLoginFields } from '../../model/calls/login-fields.js';
import { concealCredentials, concealedIn } from '../../model/credentials.js';
import { failure } from '../../model/diagnostic.js';
import type { Task } from '../../model/task.js';
import type { Operation } from '../../model/topology.js';
import { mapMembers, mapOf } from '../../model/value.js';
import type { Binder, Site } from '../binder.js';
import type { MappingContext } from '../mapping.js';
import { fileNameIn, readBytes } from './call-files.js';
import {
  checked,
  describeHosts,
  divided,
  isBlank,
  membersIn,
  notInSight,
  overlaid,
  refuseAll,
  rerunFields,
} from './call-options.js';

const plugin = 'cfy_ftp';
const [createTask, deleteTask] = ['cloudify_ftp.tasks.create', 'cloudify_ftp.tasks.delete'];
const inputFields = { ...rerunFields, ...ftpFileFields, resource_config: anything };

export const ftpBinder: Binder = {
  plugin,
  covers: (task) => task === createTask || task === deleteTask,
  loginOf: ({ hierarchy }) =>
    hierarchy.includes('cloudify.nodes.ftp') ? 'resource_config' : undefined,
  bind,
};

async function bind(site: Site, { files }: MappingContext): Promise<Task | null> {
  const { instance, operation, relationship } = site;
  if (relationship) {
    throw failure('unsupported-operation', 'An FTP task cannot be an operation of a relationship.');
  }
  const isUpload = uploads(operation);
  const isRemoval = runs(operation, deleteTask) && [...instance.operations.values()].some(uploads);
  if (!isUpload && !isRemoval) return null;

  const login = overlaid([operation.inputs['resource_config']], ftpLoginFields);
  refuseAll([
    ...checked(operation.inputs, inputFields, 'an FTP task'),
    ...checked(login, ftpLoginFields, 'an FTP login'),
  ]);
  if (isBlank(login['ip'])) {
    throw failure('invalid-value', 'An FTP task needs an "ip" in its "resource_config".', {
      hint: "Set the node's property, or give the input to both create and delete.",
    });
  }
  const [contents] = divided(isUpload ? operation.inputs : {}, Object.keys(ftpFileFields));
  const sources = membersIn(contents['raw_files']);
  if (!sources) throw notInSight('The map "raw_files"');
  const tree = new Map<string, string>();
  for (const name of Object.keys(sources).map((it) => fileNameIn(sources, it))) {
    tree.set(name, await readBytes(name, files));
  }

  const [account, others] = divided(login, ['ip', 'port', 'user']);
  const settings = mapMembers(others, (value, name) => concealCredentials(value, name));
  return {
    runner: 'ftp',
    name: isUpload ? 'FTP upload' : 'FTP deletion',
    runsOn: `FTP server ${describeHosts(login['ip'], `of ${instance.address.node}`)}`,
    text: isUpload ? 'upload' : 'delete',
    files: mapOf(tree),
    inputs: { ...account, ...contents },
    settings,
    sensitive: concealedIn(settings),
  };
}

function runs({ implementation: it }: Operation, task: string): boolean {
  return it.kind === 'plugin' && it.plugin === plugin && it.task === task;
}

function uploads(operation: Operation): boolean {
  const { files, raw_files: sources } = operation.inputs;
  return runs(operation, createTask) && !(isBlank(files) && isBlank(sources));
}
