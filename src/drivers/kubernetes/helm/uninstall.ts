import { diagnosticsOf, type Diagnostic } from '../../../model/diagnostic.js';
import type { Applied, ResourceObject, StepContext, Subject } from '../../../model/driver.js';
import { plainAt } from '../objects/fields.js';
import { uninstallArguments } from './arguments.js';
import { withHelm, type Cluster } from './cluster.js';
import { isOn } from './flags.js';
import { flagsOf, releaseNameOf } from './inputs.js';
import { forgetMembers } from './members.js';
import { readRevision, type Revision } from './storage.js';

/** It throws only when the cluster cannot tell what came of it. */
export async function uninstallRelease(
  cluster: Cluster,
  subject: Subject,
  prior: ResourceObject,
  context: StepContext,
): Promise<Applied> {
  const { inputs } = prior;
  const release = releaseNameOf(inputs);
  const diagnostics: Diagnostic[] = [];
  if (plainAt(prior.value, 'preexisting') === true) return { object: null, diagnostics };
  let before: Revision | undefined;
  try {
    before = await readRevision(cluster.server, release);
    if (!before) return { object: null, diagnostics };
    const caller = { inputs, warn: subject.warn, signal: context.signal };
    const said = await withHelm(cluster, caller, ({ run, version }) => {
      if (isOn(flagsOf(inputs), 'wait')) context.idle();
      return run(['uninstall', release.name, ...uninstallArguments(inputs, version.major)]);
    });
    // Helm lists here what a resource policy made it keep.
    for (const line of said.split('\n').filter(Boolean)) context.log(line);
  } catch (thrown) {
    diagnostics.push(...diagnosticsOf(thrown));
    if (!before) return { object: prior, diagnostics };
  }
  forgetMembers(cluster.objects, before, release.namespace);
  const survives = diagnostics.length > 0 && (await readRevision(cluster.server, release));
  return { object: survives ? prior : null, diagnostics };
}
