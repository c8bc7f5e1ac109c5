import { failure } from '../../../model/diagnostic.js';
import type { ResourceObject, Session, Warn } from '../../../model/driver.js';
import type { ValueMap } from '../../../model/value.js';
import { asInstalled } from './adoption.js';
import { applyRelease } from './apply.js';
import type { Cluster } from './cluster.js';
import { describeRelease, releaseNameOf } from './inputs.js';
import { readMembers } from './members.js';
import { schemaVersion } from './memo.js';
import { observe } from './observation.js';
import { planRelease } from './plan.js';
import { readRevision, wayOut } from './storage.js';
import { isSupplanted, supplantedWarning } from './succession.js';
import { uninstallRelease } from './uninstall.js';
import { validateRelease } from './validation.js';
import { awaitMembers } from './waiting.js';

export function openSession(cluster: Cluster): Required<Session> {
  const read = async (last: ResourceObject, warn?: Warn): Promise<ResourceObject | null> => {
    const release = releaseNameOf(last.inputs);
    const revision = await readRevision(cluster.server, release);
    if (!revision) return null;
    if (isSupplanted(last, revision)) warn?.(supplantedWarning(last));
    return observe(last, revision, await readMembers(cluster.objects, revision, release.namespace));
  };
  const find = async (inputs: ValueMap, preexisting: boolean): Promise<ResourceObject> => {
    const found = await read({ inputs, value: { preexisting }, memo: {}, schemaVersion });
    if (found) return found;
    throw missing(inputs);
  };
  return {
    upgrade: async (_, stored) => {
      if (stored.schemaVersion <= schemaVersion) return stored;
      throw failure('newer-state', 'A newer topoplan recorded this release.', {
        hint: 'Upgrade topoplan.',
      });
    },
    read: ({ warn }, prior) => read(prior, warn),
    lookUp: (_, inputs) => find(inputs, true),
    import: async (subject, id) => {
      const [, namespace, name] = /^([^/]+)\/([^/]+)$/.exec(id) ?? [];
      if (!namespace || !name)
        throw failure('invalid-id', 'The id of a release is "namespace/name".');
      return find(validateRelease({ ...subject, mode: 'data' }, { name, namespace }), false);
    },
    adopt: async (subject, inputs) => {
      const found = await find(
        validateRelease({ ...subject, mode: 'data' }, { ...releaseNameOf(inputs) }),
        false,
      );
      const installed = await asInstalled(cluster, subject, found, inputs);
      return (installed && (await read(installed))) ?? found;
    },
    plan: (subject, request) => planRelease(cluster, subject, request),
    apply: async (subject, { prior, planned }, context) => {
      if (planned) return applyRelease(cluster, subject, planned, context);
      return prior
        ? uninstallRelease(cluster, subject, prior, context)
        : { object: null, diagnostics: [] };
    },
    awaitReady: async (_, { inputs }, timeout, context) => {
      const release = releaseNameOf(inputs);
      const revision = await readRevision(cluster.server, release);
      if (!revision) throw missing(inputs);
      if (revision.status !== 'deployed') {
        const message = `The ${describeRelease(release)} is ${revision.status}.`;
        throw failure('not-ready', message, { hint: wayOut(revision, release)?.[1] });
      }
      await awaitMembers(cluster.server, revision, release.namespace, timeout, context);
    },
  };
}

function missing(inputs: ValueMap): Error {
  return failure('missing-release', `There is no ${describeRelease(releaseNameOf(inputs))}.`);
}
