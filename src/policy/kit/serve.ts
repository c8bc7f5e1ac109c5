import { listen } from '../cocorpc/server.js';
import { checkDefinition } from './definition.js';
import { isCalledByMainProgram } from './main-program.js';
import { handlersOf } from './served-rules.js';
import type { AnalyzerDefinition } from './types.js';

/**
 * Serves the analyzer protocol until the process is ended, if the file that calls this is the main
 * program. Otherwise it does nothing, so that the same file can be imported.
 */
export function serve(definition: AnalyzerDefinition): void {
  if (!isCalledByMainProgram(serve)) return;
  const advise = (line: string): void => void process.stderr.write(`${line}\n`);
  const handlers = handlersOf(checkDefinition(definition), advise);
  listen(handlers, (port) => process.stdout.write(`${port}\n`));
}
