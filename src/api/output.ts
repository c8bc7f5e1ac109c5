import { failure } from '../model/diagnostic.js';
import { suggest } from '../model/suggestion.js';
import { member } from '../model/value.js';
import { withCommand } from './command.js';
import { readState } from './deployment.js';
import type { CommonOptions } from './options.js';
import { outputValues, type OutputValues } from './output-values.js';
import { loadProject } from './project.js';

export interface OutputOptions extends CommonOptions {
  /** Give only this one. */
  readonly name?: string;
  readonly showSensitive?: boolean;
}

/** The outputs and capabilities that the last apply stored. */
export function output(options: OutputOptions = {}): Promise<OutputValues> {
  const { name, showSensitive = false } = options;
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const { outputs } = (await readState(command, project, !showSensitive)).state;
    if (name === undefined) return outputValues(outputs, showSensitive);
    const found = member(outputs, name);
    if (found && found.kind !== 'component') return outputValues({ [name]: found }, showSensitive);
    throw failure('unknown-output', `Deployment "${project.deployment}" has no output "${name}".`, {
      hint:
        suggest(name, Object.keys(outputs)) ??
        'An output is stored by an apply that can work it out.',
    });
  });
}
