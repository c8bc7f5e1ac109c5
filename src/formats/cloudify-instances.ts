import * as v from 'valibot';
import { error, failure, TopoplanError, type Diagnostic } from '../model/diagnostic.js';
import { parseJson } from '../model/json.js';
import { isList, isMap, member, type Value, type ValueMap } from '../model/value.js';

const name = v.pipe(v.string(), v.nonEmpty());

/** `cfy` prints neither of the last three, and its `list` no runtime properties. */
const instanceSchema = v.object({
  id: name,
  node_id: name,
  deployment_id: name,
  state: name,
  tenant_name: v.nullish(v.string()),
  host_id: v.nullish(v.string()),
  runtime_properties: v.nullish(v.custom<ValueMap>((it) => isMap(it as Value))),
  index: v.nullish(v.pipe(v.number(), v.integer())),
  relationships: v.nullish(v.array(v.object({ target_id: name }))),
  scaling_groups: v.nullish(v.array(v.object({ id: name, name }))),
});

const pageSchema = v.object({
  metadata: v.object({ pagination: v.object({ total: v.number() }) }),
});

/** A node instance as a Cloudify Manager gives it. */
export type ExportedInstance = Readonly<v.InferOutput<typeof instanceSchema>>;

export interface Export {
  readonly deployment: string;
  readonly tenant: string | undefined;
  readonly instances: readonly ExportedInstance[];
  /** What keeps its instances from being adopted, whatever the blueprint. */
  readonly problems: readonly Diagnostic[];
}

/**
 * Reads any row of replies of the REST API and outputs of `cfy node-instances list` and `get`. What
 * several of them say of one instance is put together.
 */
export function readInstances(text: string, file: string): Export {
  const documents = documentsIn(text, file);
  const found = new Map<string, ExportedInstance>();
  const flaws: Diagnostic[] = [];
  for (const [position, item] of documents.flatMap(itemsOf).entries()) {
    const { success, output, issues } = v.safeParse(instanceSchema, item);
    if (success) {
      const key = JSON.stringify([ownerOf(output), output.id]);
      found.set(key, { ...found.get(key), ...output });
      continue;
    }
    const fields = issues.flatMap((issue) => v.getDotPath(issue) ?? []).join(', ');
    const message = `Entry ${position + 1} is no node instance${fields && `: it has no valid ${fields}`}.`;
    flaws.push(error('invalid-export', message, { file }));
  }
  if (flaws.length > 0) throw new TopoplanError(flaws);

  const instances = [...found.values()];
  const [first] = instances;
  if (!first) throw failure('invalid-export', 'The file has no node instance.', { file });
  const owners = [...new Set(instances.map(ownerOf))];
  if (owners.length > 1) {
    throw failure('several-deployments', `The file has several deployments: ${some(owners)}.`, {
      file,
      hint: 'Export one, with "cfy node-instances list -d ID" or "?deployment_id=ID".',
    });
  }
  const problems = problemsOf(instances, documents).map((it) => ({ ...it, file }));
  const tenant = first.tenant_name ?? undefined;
  return { deployment: first.deployment_id, tenant, instances, problems };
}

function problemsOf(
  instances: readonly ExportedInstance[],
  documents: readonly Value[],
): Diagnostic[] {
  const problems: Diagnostic[] = [];
  const totals = documents.map((it) => (v.is(pageSchema, it) ? it.metadata.pagination.total : 0));
  const total = totals.find((it) => it > instances.length);
  if (total !== undefined) {
    const message = `The file has only ${instances.length} of the manager's ${total} instances.`;
    const hint = 'Append the other pages, which "&_offset=N" asks for.';
    problems.push(error('incomplete-export', message, { hint }));
  }
  const bare = instances.filter((it) => it.runtime_properties === undefined).map(({ id }) => id);
  if (bare.length > 0) {
    problems.push(
      error('incomplete-export', `The file lacks the runtime properties of ${some(bare)}.`, {
        hint: '"cfy node-instances list" prints none. Append "cfy node-instances get ID --json" for each, or save the reply of the REST API.',
      }),
    );
  }
  for (const { id, state } of instances.filter((it) => it.state !== 'started')) {
    problems.push(
      error('not-started', `The instance ${id} is ${state}, and not started.`, {
        hint: 'Finish its install or heal it on the manager, and export again.',
      }),
    );
  }
  return problems;
}

function ownerOf({ tenant_name: tenant, deployment_id: id }: ExportedInstance): string {
  return tenant ? `${id} of ${tenant}` : id;
}

function some(names: readonly string[]): string {
  const shown = names.slice(0, 5).join(', ');
  return names.length > 5 ? `${shown} and ${names.length - 5} more` : shown;
}

function itemsOf(document: Value): readonly Value[] {
  const items = (isMap(document) ? member(document, 'items') : undefined) ?? document;
  return isList(items) ? items : [items];
}

const stringOrBracket = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]/g;

/** The parser's own message is left out, as it quotes the text, which has secrets. */
function documentsIn(text: string, file: string): Value[] {
  const documents: Value[] = [];
  let [start, depth] = [0, 0];
  const take = (end: number): void => {
    try {
      documents.push(parseJson(text.slice(start, end).trim()));
    } catch {
      const line = text.slice(0, start + text.slice(start).search(/\S/)).split('\n').length;
      throw failure('invalid-export', 'What starts on this line is not JSON, or is cut short.', {
        file,
        line,
        hint: 'Export it again. cfy needs --json.',
      });
    }
    start = end;
  };
  for (const { 0: token, index } of text.matchAll(stringOrBracket)) {
    if (token === '{' || token === '[') depth++;
    else if (!token.startsWith('"') && --depth === 0) take(index + 1);
  }
  if (text.slice(start).trim() !== '') take(text.length);
  return documents;
}
