import { readInvocation } from '../invocation.js';
import { runLocally } from '../local-shell.js';
import type { Runner } from '../runner.js';

/** A script on this machine. */
export const scriptRunner: Runner = {
  check: (operation, inputs) => readInvocation(operation, inputs).diagnostics,
  run: (job) =>
    runLocally(
      {
        name: job.step.script,
        text: job.text,
        invocation: readInvocation(job.step.key, job.inputs).invocation,
        cluster: job.cluster,
        timeout: job.step.timeout,
        signal: job.signal,
        answer: (call) => job.ctx.answer(call),
        onLine: (line, stream) => job.log(line, stream === 'stdout' ? 'info' : 'warning'),
        onStart: () => job.onStart(),
      },
      job.shell,
    ),
};
