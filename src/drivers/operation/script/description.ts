import { readInvocation } from '../invocation.js';
import type { Job } from '../runner.js';
import type { Script } from '../site.js';
import { launchOf } from './launch.js';

/** The script of a job whose task came from `scriptTaskOf`, for any site to run. */
export function scriptOf(job: Job): Script {
  const { step, text } = job;
  const { invocation } = readInvocation(step.key, job.inputs, step.script);
  const loggedStderr = invocation.stderrToStdout ? 'merge' : 'log';
  return {
    name: step.script,
    launchFrom: (folder) => launchOf({ name: step.script, text }, invocation, folder),
    cwd: invocation.cwd,
    stdout: invocation.logStdout ? 'log' : 'discard',
    stderr: invocation.logStderr ? loggedStderr : 'discard',
    timeout: step.timeout,
    signal: job.signal,
    answer: (call, disk) => job.ctx.answer(call, disk, job.inputs),
    onLine: (line, stream) => job.log(line, stream === 'stdout' ? 'info' : 'warning'),
    onStart: () => job.onStart(),
  };
}
