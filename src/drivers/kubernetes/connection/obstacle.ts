import { failure, messageOf, systemCodeOf, type TopoplanError } from '../../../model/diagnostic.js';

/**
 * - `final`: to try again would not help.
 * - `unconnected`: there was no connection, so nothing was sent.
 * - `declined`: the server says that it did not look at the request.
 * - `lost`: the request may have arrived.
 */
export type ObstacleKind = 'final' | 'unconnected' | 'declined' | 'lost';

/** Why a request got no answer. Its message is the end of a sentence, and holds no credential. */
export class Obstacle extends Error {
  readonly kind: ObstacleKind;
  readonly hint: string | undefined;

  constructor(reason: string, kind: ObstacleKind = 'final', hint?: string) {
    super(reason);
    this.kind = kind;
    this.hint = hint;
  }
}

export function isFinal(thrown: unknown): boolean {
  return thrown instanceof Obstacle && thrown.kind === 'final';
}

export function unreachable(server: string, { message, hint }: Obstacle): TopoplanError {
  const sentence = `Cannot reach the cluster at ${server}: ${message.replace(/\.$/, '')}.`;
  return failure('unreachable', sentence, hint === undefined ? {} : { hint });
}

export function causeOf(thrown: unknown): string {
  return systemCodeOf(thrown) ?? messageOf(thrown);
}

export function connectionLost(): Obstacle {
  return new Obstacle('the connection was lost', 'lost');
}

export function silence(milliseconds: number): Obstacle {
  return new Obstacle(`it did not answer within ${milliseconds / 1000} seconds`);
}
