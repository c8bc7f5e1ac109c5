import { Redactor, secretTexts, shortestSecret } from '../../model/redaction.js';
import { conceal } from '../../model/secret.js';
import { isMap, mapChildren, member, redactedText, type Value } from '../../model/value.js';
import type { Edit } from './editing.js';

/** A shorter secret is part of other text by chance, so only a whole copy of it counts. */
const shortestPart = 8;

/** Tells whether a text gives away a secret. Providers copy secrets without their marks. */
export function copyDetector(secrets: Value): (text: string) => boolean {
  const texts = new Set(secretTexts(secrets).filter(({ length }) => length >= shortestSecret));
  texts.delete(redactedText);
  const redactor = new Redactor();
  redactor.learn(conceal([...texts].filter(({ length }) => length >= shortestPart)));
  return (text) => texts.has(text) || redactor.redact(text) !== text;
}

export function copyConcealer(secrets: Value): Edit {
  const isCopy = copyDetector(secrets);
  const hide: Edit = (value) =>
    typeof value === 'string' && isCopy(value) ? conceal(value) : mapChildren(value, hide);
  return hide;
}

/**
 * Whole words of a provider's attribute names. `isCredentialName` would take `bypass` and
 * `authorization` too, and each copy of a value such as `NONE` would then be concealed.
 */
const credentialAttribute =
  /(^|_)(password|passphrase|secret|token|credentials|(secret|private|api|access|client)_key(_pem)?)$/;

/** `DB_PASSWORD`, `db-password` and `dbPassword` are all `db_password`. */
function namesCredential(name: string): boolean {
  return credentialAttribute.test(name.replace(/[-.]|(?<=[a-z\d])(?=[A-Z])/g, '_').toLowerCase());
}

/** A switch such as `USE_TOKEN` is none, and would have each other `true` concealed as its copy. */
function isCredential(name: string, text: string): boolean {
  return namesCredential(name) && !/^(true|false|)$/i.test(text);
}

/**
 * For where a file does not say what is sensitive: conceals texts under a credential's name. An
 * environment may also be a list, of `NAME=text` or of maps with a `name` and a `value`.
 */
export function concealUnmarked(value: Value, name = ''): Value {
  if (typeof value === 'string') {
    const [, variable = '', text = ''] = /^(\w+)=(.*)$/s.exec(value) ?? [];
    return isCredential(name, value) || isCredential(variable, text) ? conceal(value) : value;
  }
  const label = isMap(value) ? member(value, 'name') : undefined;
  return mapChildren(value, (child, step) => {
    if (step === 'value' && typeof label === 'string') return concealUnmarked(child, label);
    const isWrapper = typeof step === 'number' || step === 'constant_value';
    return concealUnmarked(child, isWrapper ? name : step);
  });
}
