import { isSecretName, secretNameRule } from '../../formats/shared-secrets.js';
import { failure } from '../../model/diagnostic.js';
import type { ResourceObject } from '../../model/driver.js';
import { pythonText } from '../../model/python-text.js';
import { isKnown } from '../../model/secret.js';
import type { IfExists } from '../../model/utility.js';
import { mapOf, type ValueMap } from '../../model/value.js';
import { mapAt, textAt } from './fields.js';
import type { Material, Wish } from './settlement.js';

/** What tells a key, a password and a written secret apart. */
export interface Content {
  /** The members of the value that are its material, and whether each is secret. */
  readonly fields: { readonly [field: string]: boolean };
  /** The inputs that the material is made to. A change of one calls for new material. */
  readonly recipe: readonly string[];
  validate(inputs: ValueMap): ValueMap;
  /** Without this, the inputs give the material. */
  generate?(inputs: ValueMap): Promise<Material>;
  /** Further members of the value. At plan, those that only apply can make are unknown. */
  derive?(from: Derivation): ValueMap;
  /** The secret for each field that an import's id stands for, or else the material itself. */
  locate(id: string): Promise<Source>;
  /** The whole material, from the part of it that secrets hold. */
  complete?(found: Material): Material;
  /** Where Cloudify's runtime properties say that the material is, if they do. */
  trace?(properties: ValueMap): Source | undefined;
}

export type Source = { readonly names: Material } | { readonly material: Material };

export interface Derivation {
  readonly inputs: ValueMap;
  readonly material: Material | undefined;
  readonly prior: ResourceObject | null;
  readonly isPlan: boolean;
}

const choices: readonly IfExists[] = ['use', 'require', 'overwrite'];

function ifExistsOf(inputs: ValueMap): IfExists {
  return choices.find((choice) => choice === textAt(inputs, 'if_exists')) ?? 'refuse';
}

/** It leaves out a name that is not known yet. */
export function wishOf(inputs: ValueMap, memo: ValueMap = {}): Wish {
  const known = Object.entries(mapAt(inputs, 'secrets')).filter(([, name]) => isKnown(name));
  const names = new Map(known.map(([field, name]) => [field, pythonText(name)]));
  return { names, ifExists: ifExistsOf(inputs), ids: mapAt(memo, 'ids') };
}

/** Undefined unless all of it is known. */
export function materialIn(map: ValueMap, { fields }: Content): Material | undefined {
  const names = Object.keys(fields);
  const texts = names.flatMap((field) => {
    const text = textAt(map, field);
    return text === undefined ? [] : [[field, text] as const];
  });
  return texts.length === names.length ? mapOf(texts) : undefined;
}

export function requireSecretNames(inputs: ValueMap): void {
  const wrong = [...wishOf(inputs).names.values()].find((name) => !isSecretName(name));
  if (wrong === undefined) return;
  throw failure('invalid-secret-name', `"${wrong}" cannot name a secret.`, {
    path: ['secrets'],
    hint: secretNameRule,
  });
}
