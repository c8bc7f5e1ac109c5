import type { Driver } from '../../model/driver.js';
import { brokenPromises } from '../../model/equality.js';
import { childrenOfModule } from './children.js';
import { checkCode } from './code-checks.js';
import { plainAt } from './fields.js';
import type { ModuleOptions } from './options.js';
import { cannotPlan, previewOf } from './plan.js';
import { openSession } from './session.js';
import { identify } from './settings.js';
import { localCode } from './source.js';
import { Workspaces } from './workspaces.js';

/** Raise this when a saved plan would come to do something else. */
const revision = '1';

/** The driver of `topoplan_module`: a Terraform root module, run by `tofu` or `terraform`. */
export function createModuleDriver(options: ModuleOptions): Driver {
  const workspaces = new Workspaces(options);
  return {
    origin: { name: 'topoplan', version: revision, digest: `module-${revision}` },
    readsBack: false,
    needsKnownInputs: true,
    absences: [cannotPlan],
    observed: ['data', 'outputs'],
    validate: async (_subject, inputs) => {
      const code = localCode(inputs);
      if (code) checkCode(code, plainAt(inputs, 'overrides_backend') === true);
      return inputs;
    },
    identify,
    preview: (_subject, inputs) => previewOf(inputs),
    // What a data source gives may change from one moment to the next, and counts where it is used.
    brokenPromises: (_subject, promised, planned) =>
      brokenPromises(promised, planned).filter(([name]) => name !== 'data'),
    children: childrenOfModule,
    open: async (settings) => openSession(settings, workspaces, options),
    close: () => workspaces.close(),
  };
}
