import { readInvocation } from '../invocation.js';
import { runLocally } from '../local-shell.js';
import type { Runner } from '../runner.js';
import { scriptOf } from './description.js';

/** A script on this machine. */
export const scriptRunner: Runner = {
  check: (operation, inputs) => readInvocation(operation, inputs).diagnostics,
  run: (job) => runLocally(scriptOf(job), job.shell, job.cluster),
};
