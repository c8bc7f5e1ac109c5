import { suggest } from '../../model/suggestion.js';
import { isMap, member } from '../../model/value.js';
import type { Fragment } from './fragment.js';
import { kindOf, nameKind, type Kind } from './kind.js';
import { requireVersion, type Checking, type DslVersion } from './version.js';

/** What may be written in one place. Null is as good as nothing. */
export interface Form {
  readonly kinds: readonly Kind[];
  /** For a map whose keys the language fixes. */
  readonly fields?: { readonly [key: string]: Form };
  /** For a list's items, or the values of a map whose keys the user names. */
  readonly each?: Form;
  readonly isRequired?: boolean;
  readonly since?: DslVersion;
}

export const oneOf = (...kinds: Kind[]): Form => ({ kinds });
export const record = (fields: Form['fields']): Form => ({ kinds: ['map'], fields });
export const named = (each: Form): Form => ({ kinds: ['map'], each });
export const listOf = (each: Form): Form => ({ kinds: ['list'], each });
export const orText = (form: Form): Form => ({ ...form, kinds: ['string', ...form.kinds] });
export const required = (form: Form): Form => ({ ...form, isRequired: true });
export const since = (version: DslVersion, form: Form): Form => ({ ...form, since: version });

export function checkForm(fragment: Fragment, form: Form, checking: Checking): void {
  const { report } = checking;
  const { value = null } = fragment;
  if (value === null) {
    if (form.isRequired)
      report.error('missing-key', `${fragment.label} is required.`, fragment.locate);
    return;
  }
  if (form.since !== undefined && checking.version < form.since) {
    requireVersion(form.since, `"${fragment.path.at(-1)}"`, fragment, checking);
  }
  const kind = kindOf(value);
  if (kind === undefined || !form.kinds.includes(kind)) {
    const expected = form.kinds.map(nameKind).join(' or ');
    const message = `${fragment.label} must be ${expected}, not ${nameKind(kind)}.`;
    const isMisread = form.kinds.includes('string') && kind !== 'list' && kind !== 'map';
    const hint = isMisread ? 'Put it in quotes.' : undefined;
    report.error('wrong-kind', message, fragment.locateValue, hint);
    return;
  }
  if (form.fields && isMap(value)) checkFields(fragment, form.fields, checking);
  if (!form.each) return;
  checkNames(fragment, checking);
  for (const item of fragment.items()) checkForm(item, form.each, checking);
  for (const [, entry] of fragment.entries()) checkForm(entry, form.each, checking);
}

function checkFields(
  fragment: Fragment,
  fields: NonNullable<Form['fields']>,
  checking: Checking,
): void {
  const keys = fragment.keys();
  for (const key of keys) {
    const form = member(fields, key);
    if (form) checkForm(fragment.get(key), form, checking);
    else reportUnknownKey(fragment, key, Object.keys(fields), checking);
  }
  for (const key in fields) {
    const form = fields[key];
    if (form?.isRequired && !keys.includes(key)) checkForm(fragment.get(key), form, checking);
  }
}

export function reportUnknownKey(
  map: Fragment,
  key: string,
  known: readonly string[],
  { report }: Checking,
): void {
  const message = `${map.label} cannot have the key "${key}".`;
  const hint = () => suggest(key, known) ?? `It can have ${known.join(', ')}.`;
  report.error('unknown-key', message, map.get(key).locate, hint);
}

/** A name that YAML reads as a number or a boolean could never be referred to. */
export function checkNames(map: Fragment, { report }: Checking): void {
  const typedKeys = isMap(map.value) ? map.source.typedKeys?.get(map.value) : undefined;
  for (const key of typedKeys ?? []) {
    const message = `YAML does not read the name "${key}" as a string.`;
    report.error('wrong-kind', message, map.get(key).locate, 'Put it in quotes.');
  }
}
