/** In milliseconds. */
export interface Limits {
  /** For a connection, with its proxy and its handshakes. */
  readonly connect: number;
  /** For the next byte of an answer. An API server gives up on a request by itself after 60 s. */
  readonly silence: number;
  /** Until a connection that nothing uses is closed. */
  readonly idle: number;
  /** For one run of an exec plugin, which may wait for a login in a browser. */
  readonly plugin: number;
  /** The pauses before each further try, where the server names none. */
  readonly pauses: readonly number[];
}

export const defaultLimits: Limits = {
  connect: 10_000,
  silence: 70_000,
  idle: 3000,
  plugin: 120_000,
  pauses: [100, 400, 1000, 2000],
};
