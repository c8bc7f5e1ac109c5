import type { Diagnostic } from './diagnostic.js';
import { isExpressionMap, operandsOf, type Expression } from './expression.js';
import { pythonJson } from './python-json.js';
import { pythonText } from './python-text.js';
import { base64Runs, shellSpellings } from './secret-disguises.js';
import { reveal } from './secret.js';
import {
  childrenOf,
  isList,
  isMap,
  Literal,
  meaningOf,
  redactedText,
  Secret,
  Unknown,
  type Value,
} from './value.js';

/** Shorter text turns up by chance, and hiding it everywhere would garble more than it guards. */
export const shortestSecret = 4;

/** The text of each string and number that is enclosed in a secret. */
export function secretTexts(expression: Expression): string[] {
  const secrets: Secret[] = [];
  const visit = (current: Expression): void => {
    if (typeof current !== 'object') return;
    if (current instanceof Secret) secrets.push(current);
    else if (isExpressionMap(current)) for (const key in current) visit(current[key] ?? null);
    else for (const operand of operandsOf(current)) visit(operand);
  };
  visit(expression);
  return secrets.flatMap((secret) => plainTexts(reveal(secret).value));
}

/** The text of each string and number that is not. */
export function plainTexts(value: Value): string[] {
  if (isList(value) || isMap(value)) return childrenOf(value).flatMap(plainTexts);
  if (value === null || value === '' || typeof meaningOf(value) === 'boolean') return [];
  if (value instanceof Secret || value instanceof Unknown) return [];
  return value instanceof Literal ? [value.text, pythonText(value)] : [pythonText(value)];
}

/** The forms in which a secret tends to come back: as it is, by lines, quoted and encoded. */
export function spellingsOf(secret: string): string[] {
  if (secret.length < shortestSecret) return [];
  const lines = secret.split('\n').map((line) => line.trim());
  const spellings = new Set([
    secret,
    ...lines,
    ...[...new Set([secret, ...lines])].flatMap(shellSpellings),
    ...base64Runs(secret),
    JSON.stringify(secret).slice(1, -1),
    pythonJson(secret).slice(1, -1),
    pythonText([secret]).slice(2, -2),
    new URLSearchParams({ s: secret }).toString().slice(2),
    encodeURIComponent(Buffer.from(secret).toString()),
    // As Go writes JSON.
    JSON.stringify(secret)
      .slice(1, -1)
      .replace(/[<>&]/g, (it) => `\\u00${it.charCodeAt(0).toString(16)}`),
    Buffer.from(secret).toString('base64'),
  ]);
  return [...spellings].filter(({ length }) => length >= shortestSecret);
}

/** Remembers every secret that a command has seen, and keeps them out of its text. */
export class Redactor {
  readonly #secrets = new Set<string>();
  /** Spellings by their first characters, so that cost follows the text and not the secrets. */
  readonly #spellings = new Map<string, Set<string>>();

  #mustSeal = false;

  /** Whether it has learnt a secret of the deployment's, which takes a key to store. */
  get mustSeal(): boolean {
    return this.#mustSeal;
  }

  get knowsSecrets(): boolean {
    return this.#secrets.size > 0;
  }

  learn(expression: Expression): void {
    const secrets = secretTexts(expression);
    this.#mustSeal ||= secrets.length > 0;
    this.hide(secrets);
  }

  /** For topoplan's own credentials, such as a store's password, which are never stored. */
  hide(secrets: readonly string[]): void {
    for (const secret of secrets) {
      if (this.#secrets.has(secret)) continue;
      this.#secrets.add(secret);
      for (const spelling of spellingsOf(secret)) {
        const start = spelling.slice(0, shortestSecret);
        this.#spellings.set(start, (this.#spellings.get(start) ?? new Set<string>()).add(spelling));
      }
    }
  }

  redact(text: string): string {
    if (this.#spellings.size === 0) return text;
    let result = '';
    let hiddenUntil = 0;
    for (let index = 0; index < text.length; index++) {
      const wasHidden = index < hiddenUntil;
      for (const spelling of this.#spellings.get(text.slice(index, index + shortestSecret)) ?? []) {
        if (!text.startsWith(spelling, index)) continue;
        hiddenUntil = Math.max(hiddenUntil, index + spelling.length);
      }
      if (index >= hiddenUntil) result += text.charAt(index);
      else if (!wasHidden) result += redactedText;
    }
    return result;
  }

  redactDiagnostic(diagnostic: Diagnostic): Diagnostic {
    const { message, hint, excerpt } = diagnostic;
    return {
      ...diagnostic,
      message: this.redact(message),
      ...(hint !== undefined && { hint: this.redact(hint) }),
      ...(excerpt !== undefined && { excerpt: this.redact(excerpt) }),
    };
  }
}
