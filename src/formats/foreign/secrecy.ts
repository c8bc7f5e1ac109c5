import { Redactor, secretTexts, shortestSecret } from '../../model/redaction.js';
import { conceal } from '../../model/secret.js';
import { mapChildren, redactedText, type Value } from '../../model/value.js';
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

/** For where a file does not say what is sensitive: conceals texts under a credential's name. */
export function concealUnmarked(value: Value, name = ''): Value {
  if (typeof value === 'string' && value !== '' && credentialAttribute.test(name))
    return conceal(value);
  return mapChildren(value, (child, step) => {
    const isWrapper = typeof step === 'number' || step === 'constant_value';
    return concealUnmarked(child, isWrapper ? name : step);
  });
}
