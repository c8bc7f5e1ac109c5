import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { isMainThread } from 'node:worker_threads';

/** Whether the call of this function is written in the file that Node was started with. */
export function isCalledByMainProgram(callee: (...parameters: never[]) => unknown): boolean {
  const [, program] = process.argv;
  const caller = callerOf(callee);
  if (!isMainThread || program === undefined || !caller) return false;
  const file = caller.startsWith('file:') ? fileURLToPath(caller) : caller;
  try {
    // As Node does for its program, this adds a missing extension and follows links.
    return program === file || createRequire(import.meta.url).resolve(program) === file;
  } catch {
    return false;
  }
}

function callerOf(callee: (...parameters: never[]) => unknown): string | null | undefined {
  // oxlint-disable-next-line typescript/unbound-method -- it is only put back
  const { prepareStackTrace, stackTraceLimit } = Error;
  const trace: { stack?: NodeJS.CallSite[] } = {};
  try {
    Object.assign(Error, {
      prepareStackTrace: (_: Error, sites: unknown) => sites,
      stackTraceLimit: 1,
    });
    Error.captureStackTrace(trace, callee);
    return trace.stack?.[0]?.getFileName();
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}
