import { hasErrors, warning, type Diagnostic } from '../../../model/diagnostic.js';
import type { ResourceObject } from '../../../model/driver.js';
import { withValueAt, type Path } from '../../../model/path.js';
import { holdsSecret } from '../../../model/secret.js';
import { isMap, type Value, type ValueMap } from '../../../model/value.js';
import type { ApiRequest, ApiResponse, ServedKind } from '../connection/api-server.js';
import type { Cluster } from './cluster.js';
import { conflictsOf, judgeConflict } from './conflicts.js';
import { plainAt, textAt } from './fields.js';
import { withFieldsOf } from './ignored-fields.js';
import { knownManifest, targetOf } from './inputs.js';
import { groupKindOf, groupOf, isBuiltIn, objectPath, type ObjectName } from './object-name.js';
import { project } from './projection.js';
import { isLeftAlone } from './record.js';
import { changedMeanwhile, notServed, refusalOf, type Refusal } from './refusal.js';

export interface Application {
  /** Known, and with what was last applied in each ignored place. */
  readonly inputs: ValueMap;
  readonly prior: ResourceObject | null;
  readonly ignored: readonly Path[];
  readonly manager: string;
  /** Sends the request that changes the object. Without it, this is a dry run. */
  readonly write?: (request: ApiRequest) => Promise<ApiResponse>;
}

export type Outcome = (Accepted | Refusal) & {
  /** One warning for each field that had been changed by hand. */
  readonly takenBack: readonly Diagnostic[];
};

interface Accepted {
  readonly kind: 'accepted';
  readonly live: ValueMap;
  readonly response: ApiResponse;
  readonly sent: Value;
  /** The server's warnings. */
  readonly diagnostics: readonly Diagnostic[];
}

const mostAttempts = 8;

/**
 * One server-side apply. Whatever rests on the live object, a field taken back or an ignored one
 * kept, is sent for that very version of it, and worked out again if that has passed.
 */
export async function serverApply(cluster: Cluster, application: Application): Promise<Outcome> {
  const { inputs, prior, ignored, manager, write } = application;
  const name = targetOf(inputs);
  const served =
    (await cluster.server.findKind(name.apiVersion, name.kind)) ??
    (write && (await cluster.server.findKind(name.apiVersion, name.kind, true)));
  if (!served) return { ...(await unserved(cluster, name)), takenBack: [] };

  const wanted = knownManifest(inputs, served.isNamespaced);
  const uid = prior && textAt(prior.value, 'uid');
  const isForced = plainAt(inputs, 'force_conflicts') === true;
  const send = write ?? ((request) => cluster.server.send(request));
  let mustRead = ignored.length > 0;
  for (let attempt = 0; attempt < mostAttempts; attempt++) {
    const live = mustRead ? await cluster.objects.named(name, true) : undefined;
    if (live === null) break;
    const sent = live ? withFieldsOf(wanted, project(live, wanted, manager), ignored) : wanted;
    const body = withMetadata(sent, {
      uid,
      resourceVersion: live && textAt(live, 'metadata', 'resourceVersion'),
    });
    const patch = (force: boolean): Promise<ApiResponse> =>
      send(requestFor(served, name, body, { manager, force, isDryRun: !write }));

    let response = await patch(isForced);
    const conflicts = conflictsOf(response);
    let takenBack: Diagnostic[] = [];
    if (live && conflicts.length > 0) {
      const applied = prior && !isLeftAlone(prior) ? knownManifest(prior.inputs) : {};
      const seen = plainAt(prior?.value ?? null, 'manifest');
      const versions = { wanted, applied, seen, current: project(live, applied, manager) };
      takenBack = conflicts.map((conflict) => judgeConflict(conflict, name, versions));
      if (hasErrors(takenBack)) {
        const diagnostics = takenBack.filter(({ severity }) => severity === 'error');
        return { kind: 'invalid', diagnostics, takenBack: [] };
      }
      response = await patch(true);
    }
    const isOutdated = response.status === 409 && (prior !== null || conflicts.length > 0);
    if (!isOutdated) return { ...outcomeOf(cluster, inputs, sent, response), takenBack };
    mustRead = true;
  }
  return { kind: 'invalid', diagnostics: [changedMeanwhile(name)], takenBack: [] };
}

function withMetadata(
  manifest: Value,
  conditions: Record<string, string | null | undefined>,
): Value {
  return Object.entries(conditions).reduce(
    (body, [key, text]) => (text ? withValueAt(body, ['metadata', key], text) : body),
    manifest,
  );
}

function requestFor(
  served: ServedKind,
  name: ObjectName,
  body: Value,
  options: { readonly manager: string; readonly force: boolean; readonly isDryRun: boolean },
): ApiRequest {
  return {
    method: 'PATCH',
    path: objectPath(served, name),
    query: {
      fieldManager: options.manager,
      ...(options.force && { force: 'true' }),
      ...(options.isDryRun && { dryRun: 'All' }),
    },
    contentType: 'application/apply-patch+yaml',
    body,
  };
}

function outcomeOf(
  cluster: Cluster,
  inputs: ValueMap,
  sent: Value,
  response: ApiResponse,
): Accepted | Refusal {
  const { status, body, warnings } = response;
  if (status < 300 && isMap(body)) {
    const diagnostics = warnings.map((text) => warning('kubernetes-warning', text));
    return { kind: 'accepted', live: body, response, sent, diagnostics };
  }
  const refusal = refusalOf(response, targetOf(inputs), sent, holdsSecret(inputs));
  const mayBeOutdated =
    (status === 422 || status === 500) && cluster.redefinedKinds.has(groupKindOf(sent));
  return mayBeOutdated && refusal.kind === 'invalid' ? { ...refusal, kind: 'premature' } : refusal;
}

async function unserved({ server }: Cluster, name: ObjectName): Promise<Refusal> {
  const others = await server.versionsOf(groupOf(name.apiVersion), name.kind);
  return {
    kind: isBuiltIn(name.apiVersion) ? 'invalid' : 'premature',
    diagnostics: [
      notServed(
        name,
        others.map(({ apiVersion }) => apiVersion),
      ),
    ],
  };
}
