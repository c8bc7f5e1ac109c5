import type { ClientCertificate } from './dial.js';
import { isFinal, Obstacle } from './obstacle.js';
import { SharedAttempt } from './shared-attempt.js';

export interface Credential {
  /** The value of that header. */
  readonly authorization?: string | undefined;
  readonly certificate?: ClientCertificate | undefined;
  /** In milliseconds since 1970. */
  readonly expiry?: number | undefined;
}

export function bearer(token: string): string {
  const trimmed = token.trim();
  if (/^[\x20-\x7e]+$/.test(trimmed)) return `Bearer ${trimmed}`;
  throw new Obstacle('the token is empty, or has characters that a header cannot hold');
}

/** Obtains a credential once for all who ask, and again when it has expired or was refused. */
export class CredentialCache {
  readonly #obtain: (signal: AbortSignal) => Promise<Credential>;
  #held: Credential | undefined;
  #obtaining = new SharedAttempt<Credential>(isFinal);
  #abandonment = new AbortController();
  #users = 0;

  constructor(obtain: (signal: AbortSignal) => Promise<Credential>) {
    this.#obtain = obtain;
  }

  async get(): Promise<Credential> {
    if (this.#held && Date.now() < (this.#held.expiry ?? Infinity)) return this.#held;
    const { signal } = this.#abandonment;
    return this.#obtaining.join(async () => (this.#held = await this.#obtain(signal)));
  }

  /** Of many requests that were refused with one credential, the first has it replaced. */
  discard(refused: Credential): void {
    if (this.#held === refused) this.#held = undefined;
  }

  /** Gives the way to let go. When the last user does, a plugin that still runs is ended. */
  hold(): () => void {
    this.#users++;
    return () => {
      if (--this.#users > 0) return;
      this.#abandonment.abort();
      this.#abandonment = new AbortController();
      this.#obtaining = new SharedAttempt(isFinal);
    };
  }
}
