import { gunzipSync } from 'node:zlib';
import { failure } from '../../../model/diagnostic.js';
import { parseJson } from '../../../model/json.js';
import { isMap, type Value, type ValueMap } from '../../../model/value.js';
import type { ApiRequest, ApiServer } from '../connection/api-server.js';
import { listAt, numberAt, textAt } from '../objects/fields.js';
import { causeOf } from '../objects/refusal.js';
import { parseObjects, type ChartObject } from './documents.js';
import { describeRelease, type ReleaseName } from './inputs.js';

/** One revision of a release, as Helm stores it. */
export interface Revision {
  readonly number: number;
  readonly status: string;
  /** Helm's JSON. It holds secrets in the clear. */
  readonly record: ValueMap;
}

const onlyMetadata = 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1';

/** The last revision. Undefined only if Helm has none, or keeps just the history of an uninstall. */
export async function readRevision(
  server: ApiServer,
  release: ReleaseName,
): Promise<Revision | undefined> {
  const unreadable = (reason: string) =>
    failure('unreadable-release', `The ${describeRelease(release)} cannot be read: ${reason}`);
  const get = async (request: Omit<ApiRequest, 'method'>): Promise<Value> => {
    const response = await server.send({ method: 'GET', ...request });
    if (response.status !== 200) throw unreadable(causeOf(response));
    return response.body;
  };
  const path = `/api/v1/namespaces/${encodeURIComponent(release.namespace)}/secrets`;
  const query = { labelSelector: `owner=helm,name=${release.name}` };
  const list = await get({ path, query, accept: `${onlyMetadata},application/json` });
  // An empty list of metadata has null for its items.
  if (!textAt(list, 'kind')?.endsWith('List')) throw unreadable('the answer is not a list.');
  const numberOf = (item: Value) => Number(textAt(item, 'metadata', 'labels', 'version') ?? 0);
  const [last] = listAt(list, 'items').toSorted((a, b) => numberOf(b) - numberOf(a));
  if (last === undefined) return undefined;

  const name = textAt(last, 'metadata', 'name') ?? '';
  const secret = await get({ path: `${path}/${encodeURIComponent(name)}` });
  const record = decode(textAt(secret, 'data', 'release') ?? '');
  if (!record) throw unreadable(`the Secret "${name}" is damaged.`);
  const status = textAt(record, 'info', 'status') ?? 'unknown';
  if (status === 'uninstalled') return undefined;
  return { number: numberAt(record, 'version') ?? 0, status, record };
}

/** Helm compresses its JSON and writes that in base64, which a Secret encodes once more. */
function decode(data: string): ValueMap | undefined {
  try {
    const bytes = Buffer.from(Buffer.from(data, 'base64').toString(), 'base64');
    const record = parseJson(gunzipSync(bytes).toString());
    return isMap(record) ? record : undefined;
  } catch {
    return undefined;
  }
}

/** The members and hooks in Helm's JSON of a release. */
export function objectsOf(record: Value): ChartObject[] {
  const holders = [record, ...listAt(record, 'hooks')];
  return holders.flatMap((holder) => parseObjects(textAt(holder, 'manifest') ?? ''));
}

/** Says how to get out of a state from which Helm refuses to upgrade, if the release is in one. */
export function wayOut(
  { status, number }: Revision,
  release: ReleaseName,
): [string, string] | undefined {
  if (!status.startsWith('pending-') && status !== 'uninstalling') return undefined;
  const canRollBack = number > 1 && status !== 'uninstalling';
  const command = canRollBack
    ? `rollback ${release.name} ${number - 1}`
    : `uninstall ${release.name}`;
  return [
    `The ${describeRelease(release)} is ${status}: another helm is at work on it, or was killed.`,
    `If none is at work, run "helm ${command} --namespace ${release.namespace}", and apply again.`,
  ];
}
