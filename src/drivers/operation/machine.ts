import { hasErrors, TopoplanError } from '../../model/diagnostic.js';
import type { Subject } from '../../model/driver.js';
import type { ValueMap } from '../../model/value.js';
import { membersAt, textAt } from './fields.js';
import type { LocalShell } from './local-shell.js';
import { summaryOf } from './object.js';
import { runnerOf } from './runners.js';
import type { Work } from './work.js';

/** Reports the programs that the operations due need, and this machine lacks. */
export async function checkMachine(
  work: Work,
  inputs: ValueMap,
  shell: LocalShell,
  subject: Subject,
): Promise<void> {
  // A replacement is planned again as a creation.
  if (work.kind === 'replace') return;
  for (const key of work.due) {
    const summary = summaryOf(inputs, key);
    const runner = await runnerOf(textAt(summary, 'runner'));
    const name = textAt(summary, 'script');
    const found = (await runner.foresee?.(membersAt(summary, 'inputs'), shell, name)) ?? [];
    const placed = found.map((diagnostic) => ({ ...diagnostic, path: [work.phase, key] }));
    if (hasErrors(placed)) throw new TopoplanError(placed);
    for (const diagnostic of placed) subject.warn(diagnostic);
  }
}
