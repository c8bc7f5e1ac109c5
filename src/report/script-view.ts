import { groupBy } from '../model/grouping.js';
import { valueAt } from '../model/path.js';
import { errandMember, runsMember } from '../model/script-program.js';
import { isList, isMap, mapMembers, mapOf, type Value, type ValueMap } from '../model/value.js';
import { printable } from './style.js';

const phases = new Set(['install', 'update', 'uninstall', errandMember]);
const bookkeeping = new Set(['id', 'links', runsMember]);

/** A `topoplan_operation`'s value in brief: each operation is its script and the start of its digest. */
export function briefScripts(value: ValueMap): ValueMap {
  const shown = mapOf(Object.entries(value).filter(([name]) => !bookkeeping.has(name)));
  return mapMembers(shown, (item, name) =>
    phases.has(name) && isMap(item) ? mapMembers(item, brief) : item,
  );
}

function brief(operation: Value): Value {
  if (!isMap(operation)) return operation;
  const { script, sha256, runs_on: place, inputs = {} } = operation;
  if (typeof script !== 'string' || typeof sha256 !== 'string') return operation;
  const label = `${script} @${sha256.slice(0, 7)}${typeof place === 'string' ? ` on ${place}` : ''}`;
  return isMap(inputs) && Object.keys(inputs).length === 0 ? label : { script: label, inputs };
}

/** Says which operations a change runs, in order, and where. Its sides are null as a plan's are. */
export function runLines(
  before: ValueMap | null,
  after: ValueMap | null,
  isUpdate: boolean,
): string[] {
  const phase = (value: ValueMap | null, name: string): Value[] => {
    const operations = valueAt(value, [name]) ?? null;
    return Object.entries(isMap(operations) ? operations : {}).map(([operation, summary]) => ({
      operation,
      runs_on: valueAt(summary, ['runs_on']) ?? null,
    }));
  };
  const updates = valueAt(after, [runsMember]) ?? null;
  const all = isUpdate
    ? [...(isList(updates) ? updates : []), ...phase(after, errandMember)]
    : [...phase(before, 'uninstall'), ...phase(after, 'install')];
  if (all.length === 0) return isUpdate ? ['runs nothing'] : [];
  const text = (run: Value, name: string): string => {
    const found = valueAt(run, [name]);
    return typeof found === 'string' ? found : '?';
  };
  return [...groupBy(all, (run) => text(run, 'runs_on'))].map(([place, runs]) =>
    printable(`runs on ${place}: ${runs.map((run) => text(run, 'operation')).join(', ')}`),
  );
}
