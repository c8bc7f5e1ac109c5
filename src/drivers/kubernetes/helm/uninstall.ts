import { diagnosticsOf, type Diagnostic } from '../../../model/diagnostic.js';
import type { Applied, ResourceObject, StepContext, Subject } from '../../../model/driver.js';
import { isPreexisting } from '../objects/record.js';
import { uninstallArguments } from './arguments.js';
import { withHelm, type Cluster } from './cluster.js';
import { isOn } from './flags.js';
import { flagsOf, releaseNameOf, type ReleaseName } from './inputs.js';
import { forgetMembers } from './members.js';
import { readRevision, type Revision } from './storage.js';
import { isSupplanted, supplantedWarning } from './succession.js';
import { requireServedKinds } from './unserved.js';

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
  if (isPreexisting(prior)) return { object: null, diagnostics };
  let before: Revision | undefined;
  try {
    before = await readRevision(cluster.server, release);
    if (!before) return { object: null, diagnostics };
    if (isSupplanted(prior, before))
      return { object: null, diagnostics: [supplantedWarning(prior)] };
    await requireServedKinds(cluster.server, before, release);
    const caller = { inputs, warn: subject.warn, signal: context.signal };
    const said = await withHelm(cluster, caller, ({ run, version }) => {
      if (isOn(flagsOf(inputs), 'wait')) context.idle();
      return run(['uninstall', release.name, ...uninstallArguments(inputs, version.major)]);
    });
    // Helm lists here what a resource policy made it keep.
    for (const line of said.split('\n').filter(Boolean)) context.log(line);
  } catch (thrown) {
    diagnostics.push(...diagnosticsOf(thrown).map((found) => withWayToCause(found, release)));
    if (!before) return { object: prior, diagnostics };
  }
  forgetMembers(cluster.objects, before, release.namespace);
  const survives = diagnostics.length > 0 && (await readRevision(cluster.server, release));
  return { object: survives ? prior : null, diagnostics };
}

/** Helm tells why it could not delete an object only in its debug log. */
function withWayToCause(found: Diagnostic, { name, namespace }: ReleaseName): Diagnostic {
  if (!found.message.includes('failed to delete release')) return found;
  const hint = `"helm uninstall ${name} --namespace ${namespace} --debug" tries again and gives the cause.`;
  return { ...found, hint };
}
