import type { Teardown } from '../../model/driver.js';
import { readProgram } from './validation.js';

export const teardown: Teardown = {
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
    return { late: { ...stored, scripts, files, uninstall }, mended: mended.map(({ key }) => key) };
  },
};
