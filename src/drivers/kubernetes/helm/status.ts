import { shortestSecret } from '../../../model/redaction.js';
import { conceal } from '../../../model/secret.js';
import { mapChildren, mapOf, type Value, type ValueMap } from '../../../model/value.js';
import { listAt, mapAt } from '../objects/fields.js';
import type { Revision } from './storage.js';

type Hide = (value: Value) => Value;

/**
 * What `helm status` prints, but for the chart, the values and the manifests, which hold Secrets.
 * No plan renders the notes or foresees a failure's text, so any secret value may be in them.
 */
export function statusOf({ record, status }: Revision, hide: Hide, hasSecrets: boolean): ValueMap {
  const hooks = listAt(record, 'hooks').map((hook) => without(mapAt(hook), 'manifest'));
  const { notes = null, description = null, ...others } = mapAt(record, 'info');
  const info = {
    ...others,
    notes: hasSecrets && notes ? conceal(notes) : hide(notes),
    description: hasSecrets && status === 'failed' ? conceal(description) : hide(description),
  };
  return { ...without(record, 'chart', 'config', 'manifest'), hooks, info };
}

function without(map: ValueMap, ...keys: string[]): ValueMap {
  return mapOf(Object.entries(map).filter(([key]) => !keys.includes(key)));
}

/** Notes, and values that no blueprint gave, may repeat what a Secret holds. */
export function hiderOf(secrets: readonly string[]): Hide {
  const telling = secrets.filter(({ length }) => length >= shortestSecret);
  const hide: Hide = (value) => {
    if (typeof value !== 'string') return mapChildren(value, hide);
    return telling.some((secret) => value.includes(secret)) ? conceal(value) : value;
  };
  return hide;
}
