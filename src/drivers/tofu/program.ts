import { resolve } from 'node:path';
import { error, failure, warning, type Diagnostic } from '../../model/diagnostic.js';
import { isDataAddress } from '../../model/module/inner-address.js';
import type { Value } from '../../model/value.js';
import { PluginProcess, type Command } from '../../plugin/process.js';
import { findOnPath } from '../../plugin/search-path.js';
import { at, textAt } from './fields.js';
import type { ModuleOptions } from './options.js';

export interface Ended {
  /** `exit code 0`, or the name of a signal. */
  readonly how: string;
  readonly diagnostics: readonly Diagnostic[];
  /** Whether it failed, and at nothing but data sources. */
  readonly isLookUpFailure: boolean;
}

export const success = 'exit code 0';

/** The program that the blueprint names, or else `tofu` or `terraform` on PATH. */
export async function findProgram(
  named: string | undefined,
  options: ModuleOptions,
): Promise<string> {
  const { environment, workingDirectory } = options;
  for (const name of named === undefined ? ['tofu', 'terraform'] : [named]) {
    const searched = name.includes('/') ? { PATH: resolve(workingDirectory) } : environment;
    const found = await findOnPath(name, searched, workingDirectory);
    if (found !== undefined) return found;
  }
  const message =
    named === undefined
      ? 'There is no tofu or terraform on PATH.'
      : `There is no program ${named}.`;
  throw failure('missing-program', message, {
    hint: 'Install OpenTofu, or name the program in terraform_config.executable_path.',
  });
}

/**
 * Runs a program to its end. When `stop` fires it gets SIGINT, on which Terraform saves its state.
 * It hears the messages of a run with `-json`, and what the program finds wrong has the code `code`.
 */
export async function runProgram(
  command: Command,
  code: string,
  stop: AbortSignal,
  onMessage?: (message: string) => void,
): Promise<Ended> {
  const diagnostics: Diagnostic[] = [];
  const failedAt: string[] = [];
  const process = new PluginProcess(
    () => command,
    (line, stream) => {
      const event = stream === 'stdout' ? eventIn(line) : null;
      const type = textAt(event, 'type');
      if (type === 'diagnostic') {
        const found = at(event, type);
        diagnostics.push(diagnosticOf(found, code));
        if (textAt(found, 'severity') === 'error') failedAt.push(textAt(found, 'address'));
      } else if (/^(apply|provision)_/.test(type)) onMessage?.(textAt(event, '@message'));
    },
  );
  const interrupt = (): void => process.interrupt();
  if (stop.aborted) interrupt();
  stop.addEventListener('abort', interrupt);
  const how = await process.ended.finally(() => stop.removeEventListener('abort', interrupt));
  if (how !== success && !diagnostics.some(({ severity }) => severity === 'error')) {
    const said = process.errorOutput.replace(/\n{2,}/g, '\n').trim();
    diagnostics.push(error(code, said || `${command.executable} ended with ${how}.`));
  }
  const isLookUpFailure =
    how === 'exit code 1' && failedAt.length > 0 && failedAt.every(isDataAddress);
  return { how, diagnostics, isLookUpFailure };
}

/** Adds the way out that topoplan has, where the program's own would not help. */
export function hinted(diagnostic: Diagnostic, isLookUpFailure: boolean): Diagnostic {
  if (isLookUpFailure) {
    const hint =
      'Bring back what it looks up, with --target if another node makes it. To edit the data source or destroy the module, pass --no-refresh.';
    return { ...diagnostic, hint };
  }
  if (!/init\s+-upgrade/.test(diagnostic.message)) return diagnostic;
  return { ...diagnostic, hint: 'Set "provider_upgrade: true" on the node for one apply.' };
}

function eventIn(line: string): Value {
  try {
    return JSON.parse(line) as Value;
  } catch {
    return null;
  }
}

/** It leaves out the source line and the values that the program quotes, as either may be secret. */
function diagnosticOf(found: Value, code: string): Diagnostic {
  const line = at(found, 'range', 'start', 'line');
  const place = typeof line === 'number' ? `${textAt(found, 'range', 'filename')}:${line}` : '';
  const lead = [textAt(found, 'address'), place].filter(Boolean).join(' at ');
  const message =
    `${lead && `${lead}: `}${textAt(found, 'summary')}. ${textAt(found, 'detail')}`.trim();
  return textAt(found, 'severity') === 'error'
    ? error(code, message)
    : warning('module-warning', message);
}
