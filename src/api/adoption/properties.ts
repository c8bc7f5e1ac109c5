import { concealCredentials } from '../../model/credentials.js';
import { plainTexts, secretTexts, type Redactor } from '../../model/redaction.js';
import { conceal } from '../../model/secret.js';
import {
  isList,
  isMap,
  mapChildren,
  mapMembers,
  type Value,
  type ValueMap,
} from '../../model/value.js';

/** The last is in the configuration that AWS gives for a VPN's far end. */
const privateKey = /-----BEGIN [A-Z ]*PRIVATE KEY-----|PuTTY-User-Key-File|<pre_shared_key>/;

/** The texts among runtime properties that are named like credentials, or are private keys. */
export function credentialsIn(properties: ValueMap): string[] {
  const keys = plainTexts(properties).filter((text) => privateKey.test(text));
  return [...secretTexts(concealCredentials(properties)), ...keys];
}

/** Conceals what is named like a credential, or repeats a secret that `redactor` knows. */
export function concealProperties(properties: ValueMap, redactor: Redactor): ValueMap {
  const repeats = (text: string): boolean => redactor.redact(text) !== text;
  const hide = (value: Value): Value => {
    if (isMap(value) && Object.keys(value).some(repeats)) return conceal(value);
    if (isMap(value) || isList(value)) return mapChildren(value, hide);
    return plainTexts(value).some(repeats) ? conceal(value) : value;
  };
  return mapMembers(properties, (value, name) => hide(concealCredentials(value, name)));
}
