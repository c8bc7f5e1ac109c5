import { valueAt } from '../model/path.js';
import { isMap, mapMembers, type Value, type ValueMap } from '../model/value.js';

const phases = new Set(['install', 'update', 'uninstall']);

/** A `topoplan_operation`'s value in brief: each operation is its script and the start of its digest. */
export function briefScripts(value: ValueMap): ValueMap {
  return mapMembers(value, (item, name) =>
    phases.has(name) && isMap(item) ? mapMembers(item, brief) : item,
  );
}

function brief(operation: Value): Value {
  if (!isMap(operation)) return operation;
  const { script, sha256, inputs = {} } = operation;
  if (typeof script !== 'string' || typeof sha256 !== 'string') return operation;
  const label = `${script} @${sha256.slice(0, 7)}`;
  return isMap(inputs) && Object.keys(inputs).length === 0 ? label : { script: label, inputs };
}

/** The operations that deleting a `topoplan_operation` runs. */
export function teardownOf(value: ValueMap): string[] {
  const operations = valueAt(value, ['uninstall']);
  return isMap(operations) ? Object.keys(operations) : [];
}
