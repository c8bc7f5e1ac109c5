import { error } from '../../../model/diagnostic.js';
import { findOnPath } from '../../../plugin/search-path.js';
import { readInvocation } from '../invocation.js';
import { runLocally, searchPathOf } from '../local-shell.js';
import type { Runner } from '../runner.js';
import { scriptOf } from './description.js';
import { python } from './launch.js';

/** A script on this machine. */
export const scriptRunner: Runner = {
  check: (operation, inputs, name) => readInvocation(operation, inputs, name).diagnostics,

  async foresee(inputs, shell, name) {
    const { isEvaluated, variables } = readInvocation('', inputs, name).invocation;
    if (!isEvaluated || variables.has('PATH')) return [];
    if (await findOnPath(python, { PATH: searchPathOf(shell) }, shell.workingDirectory)) return [];
    const hint = 'Install Python 3.6 or later.';
    return [error('missing-program', `${name} needs ${python}, which is not on PATH.`, { hint })];
  },

  run: (job) => runLocally(scriptOf(job), job.shell, job.cluster),
};
