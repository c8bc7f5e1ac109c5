import { posix } from 'node:path';
import { failure } from '../../../model/diagnostic.js';
import { sshInput } from '../../../model/fabric-env.js';
import { lift } from '../../../model/secret.js';
import { member, type ValueMap } from '../../../model/value.js';
import { success, type Ending } from '../ending.js';
import { membersAt, textAt } from '../fields.js';
import { runLocally } from '../local-shell.js';
import type { Job, Runner } from '../runner.js';
import { scriptOf } from '../script/description.js';
import type { Script } from '../site.js';
import { optionsOf } from '../ssh/options.js';
import { bundleCall, preparing, removing } from './programs.js';
import { checkRequest } from './request.js';

const inodeProperty = 'destination_inode';

/** Fills a folder for a container to mount, on this machine or on a host, or removes that folder. */
export const containerFilesRunner: Runner = {
  check: checkRequest,
  run: (job) => (job.text === 'remove' ? remove(job) : prepare(job)),
};

async function prepare(job: Job): Promise<Ending> {
  const recorded = textAt(job.ctx.ownProperties, 'destination');
  const given = textAt(job.inputs, 'destination');
  const destination = given === '' ? recorded : posix.resolve(given);
  const { bundleOf } = await import('./bundle.js');
  const bundle = await bundleOf(job, destination);
  const inputs = { destination, inode: destination === recorded ? inodeIn(job) : '' };
  const script = scriptOf({ ...job, text: preparing, inputs });
  return runAtSite(job, {
    ...script,
    answer: async (call, disk) => {
      const [word, folder = '', inode = '', archive = ''] = call.args;
      if (word !== bundleCall) return script.answer(call, disk);
      for (const [name, value] of Object.entries(propertiesOf(job.inputs, folder))) {
        job.ctx.ownWrites.set(name, value);
      }
      job.ctx.ownWrites.set(inodeProperty, inode);
      if (bundle) await disk.writeFile(archive, bundle);
      return '';
    },
  });
}

/** Each is as secret as what it is made from. */
function propertiesOf(inputs: ValueMap, folder: string): ValueMap {
  const sources = membersAt(inputs, 'ansible_sources');
  const playbook = member(sources, 'playbook_path');
  const command = `ansible-playbook -i hosts ${textAt(sources, 'playbook_path')}`;
  return {
    destination: lift([member(inputs, 'destination') ?? null], () => folder),
    docker_host: member(inputs, 'docker_host') ?? '',
    ...(playbook !== undefined && {
      ansible_container_command_arg: lift([playbook], () => command),
    }),
  };
}

/** Only what a preparation has recorded is removed, whatever the blueprint names. */
async function remove(job: Job): Promise<Ending> {
  const recorded = textAt(job.ctx.ownProperties, 'destination');
  if (recorded === '') return success;
  if (!posix.isAbsolute(recorded) || posix.resolve(recorded) === '/') {
    throw failure('invalid-value', 'The runtime property destination names no folder to remove.');
  }
  const inputs = { destination: posix.resolve(recorded), inode: inodeIn(job) };
  return runAtSite(job, scriptOf({ ...job, text: removing, inputs }));
}

function inodeIn({ ctx }: Job): string {
  return textAt(ctx.ownProperties, inodeProperty);
}

async function runAtSite(job: Job, script: Script): Promise<Ending> {
  if (member(job.inputs, sshInput) === undefined) return runLocally(script, job.shell);
  const { visitHost } = await import('../ssh/visit.js');
  return visitHost(job, script, optionsOf(job), { usesSudo: false, baseFolder: null });
}
