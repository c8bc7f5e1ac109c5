import { mapMembers, member } from '../../model/value.js';
import { ofKind, type JsonSchema, type Kind } from './json-schema.js';

/** What the parser lets be written in one place. Null is as good as nothing. */
export interface Form {
  readonly kinds: readonly Kind[];
  readonly fields?: { readonly [key: string]: Form };
  readonly each?: Form;
  readonly isRequired?: boolean;
  /** The `N` of the first `cloudify_dsl_1_N` that has it. */
  readonly since?: number;
}

/** What the schema says of a key beyond its form. */
export interface Note {
  readonly text: string;
  /** A further rule for the key's value. */
  readonly rule?: JsonSchema;
  /** The keys of the first map with fixed keys at or below this one. */
  readonly fields?: Notes;
  /** A further rule for that map. */
  readonly fieldsRule?: JsonSchema;
  /** Whether another of the blueprint's files may give a required key. */
  readonly mayBeElsewhere?: boolean;
}

export type Notes = { readonly [key: string]: Note | string };

/**
 * Versions are named and not enforced: the main file's version decides what an imported file may
 * use, whatever that file declares.
 */
export function formSchema(form: Form, note?: Note): JsonSchema {
  const since = form.since === undefined ? '' : ` Since cloudify_dsl_1_${form.since}.`;
  return {
    ...(note && { description: note.text + since }),
    ...structureOf(form, note, note?.rule ? [note.rule] : []),
  };
}

function structureOf(form: Form, note: Note | undefined, rules: JsonSchema[]): JsonSchema {
  const { kinds, fields, each, isRequired } = form;
  const allOf = fields && note?.fieldsRule ? [...rules, note.fieldsRule] : rules;
  const eachKey = kinds.includes('list') ? 'items' : 'additionalProperties';
  return {
    ...ofKind(isRequired ? kinds : [...kinds, 'null']),
    ...(fields && fieldsOf(fields, note?.fields ?? {})),
    ...(each && { [eachKey]: structureOf(each, note, []) }),
    ...(allOf.length > 0 && { allOf }),
  };
}

function fieldsOf(fields: NonNullable<Form['fields']>, notes: Notes): JsonSchema {
  const noteOn = (key: string): Note | undefined => {
    const note = member(notes, key);
    return typeof note === 'string' ? { text: note } : note;
  };
  const required = Object.keys(fields).filter(
    (key) => fields[key]?.isRequired && !noteOn(key)?.mayBeElsewhere,
  );
  return {
    properties: mapMembers(fields, (form, key) => formSchema(form, noteOn(key))),
    additionalProperties: false,
    ...(required.length > 0 && { required }),
  };
}
