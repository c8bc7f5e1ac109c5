import { sshInput } from '../../../model/fabric-env.js';
import type { ValueMap } from '../../../model/value.js';
import { plainAt } from '../fields.js';
import type { Runner } from '../runner.js';
import { scriptOf } from '../script/description.js';
import { scriptRunner } from '../script/runner.js';
import { optionsOf } from './options.js';

/** A script that Cloudify would give to the host's agent. */
export const hostScriptRunner: Runner = {
  check: (operation, inputs, name) => scriptRunner.check(operation, scriptInputsOf(inputs), name),

  async run(job) {
    const inputs = scriptInputsOf(job.inputs);
    const baseFolder = plainAt(job.settings, 'base_dir');
    const { visitHost } = await import('./visit.js');
    return visitHost(job, scriptOf({ ...job, inputs }), optionsOf(job), {
      usesSudo: false,
      baseFolder,
    });
  },
};

function scriptInputsOf(all: ValueMap): ValueMap {
  const { [sshInput]: _, ...inputs } = all;
  return inputs;
}
