import type { Teardown } from '../../model/driver.js';
import type { ScriptProgram } from '../../model/script-program.js';
import { mapOf } from '../../model/value.js';
import { readProgram } from './validation.js';

export const teardown: Teardown = {
  trim: (late) => withUninstallFiles(readProgram(late)),

  reads: (late) => readProgram(late).uninstall.map(({ inputs, settings }) => [inputs, settings]),

  // Only a script's text is taken. Its inputs say which thing to delete, and must stay as stored.
  mend(late, declaredLate) {
    const [stored, declared] = [readProgram(late), readProgram(declaredLate)];
    const edits = new Map(
      declared.uninstall.map(({ key, script, sha256 }) => [key, { script, sha256 }]),
    );
    const uninstall = stored.uninstall.map((step) => ({ ...step, ...edits.get(step.key) }));
    const mended = uninstall.filter(
      ({ sha256 }, index) => sha256 !== stored.uninstall[index]?.sha256,
    );
    if (mended.length === 0) return { late, mended: [] };
    const scripts = { ...stored.scripts, ...declared.scripts };
    const files = { ...stored.files, ...declared.files };
    const repaired = withUninstallFiles({ ...stored, scripts, files, uninstall });
    return { late: repaired, mended: mended.map(({ key }) => key) };
  },
};

function withUninstallFiles(program: ScriptProgram): ScriptProgram {
  const needed = new Set(program.uninstall.map(({ sha256 }) => sha256));
  const files = mapOf(Object.entries(program.files).filter(([digest]) => needed.has(digest)));
  return { ...program, files };
}
