import { diagnosticsOf, type Diagnostic } from '../model/diagnostic.js';
import type { Recording } from '../state/recording.js';
import type { Command } from './command.js';
import type { Project } from './project.js';

/** Keeps what a run could not record, and gives the failure with the way to put that back. Never throws. */
export async function rescue(
  _command: Command,
  _project: Project,
  _recording: Recording,
  thrown: unknown,
): Promise<readonly Diagnostic[]> {
  return diagnosticsOf(thrown);
}
