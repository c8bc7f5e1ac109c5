import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { failure, type TopoplanError } from '../../model/diagnostic.js';
import { withPrivateFolder } from '../../plugin/private-folder.js';
import { PluginProcess, type Command } from '../../plugin/process.js';

export interface Run {
  /** Written into a private folder, by name, before the program starts. */
  readonly files: Readonly<Record<string, string>>;
  command(folder: string): Omit<Command, 'executable'>;
}

export interface Printed {
  /** Standard output, without its line breaks. */
  readonly output: string;
  /** The lines of standard error. */
  readonly log: readonly string[];
}

/** Runs a program to its end, and throws unless that is exit code 0. The signal kills it. */
export function runProgram(executable: string, run: Run, signal: AbortSignal): Promise<Printed> {
  return withPrivateFolder('scan', async (folder) => {
    for (const [name, content] of Object.entries(run.files)) {
      await writeFile(join(folder, name), content, { mode: 0o600 });
    }
    if (signal.aborted) throw scanFailure('It was stopped.');

    const lines = { stdout: [] as string[], stderr: [] as string[] };
    const child = new PluginProcess(
      () => ({ executable, ...run.command(folder) }),
      (line, stream) => lines[stream].push(line),
    );
    const kill = (): void => void child.end(0);
    signal.addEventListener('abort', kill);
    const how = await child.ended.finally(() => signal.removeEventListener('abort', kill));

    if (signal.aborted) throw scanFailure('It was stopped.');
    if (how !== 'exit code 0') {
      throw scanFailure(`It ended with ${how}. ${complaintIn(lines.stderr)}`.trim());
    }
    return { output: lines.stdout.join(''), log: lines.stderr };
  });
}

/** Go programs say why and then print a stack. Python prints the stack first. */
function complaintIn(log: readonly string[]): string {
  const lines = log.map((line) => line.trim()).filter(Boolean);
  const start = lines.findIndex((line) => /^(Error|panic): |\tFATAL\t/.test(line));
  return (start < 0 ? lines.slice(-1) : lines.slice(start, start + 4)).join(' ');
}

/** A message never quotes the output, which may hold parts of the plan. */
export function readReport<T extends v.GenericSchema>(schema: T, output: string): v.InferOutput<T> {
  let json: unknown;
  try {
    json = JSON.parse(output);
  } catch {
    throw scanFailure('What it printed is not JSON.');
  }
  const result = v.safeParse(schema, json, { abortEarly: true });
  if (result.success) return result.output;
  const place = v.getDotPath(result.issues[0]) ?? 'the whole';
  throw scanFailure(`In its report, ${place} is missing or of the wrong kind.`);
}

export function scanFailure(message: string, hint?: string): TopoplanError {
  return failure('scan-failed', message, hint === undefined ? {} : { hint });
}
