/** How to reach one account on one host. Its secrets are in clear. */
export interface Login {
  readonly host: string;
  readonly port: number;
  readonly user: string;
  /** The text of private keys. */
  readonly keys?: readonly string[];
  /** On this machine: absolute, under `~/`, or relative to the working directory. */
  readonly keyFiles?: readonly string[];
  /** For the keys. Without one, the password is tried on them. */
  readonly passphrase?: string | undefined;
  readonly password?: string | undefined;
  /** Whether to try the keys of the agent at `SSH_AUTH_SOCK`, after all else. */
  readonly usesAgent?: boolean;
  /** Whether the host may use that agent too. */
  readonly forwardsAgent?: boolean;
  /** The jump host. */
  readonly gateway?: Login | undefined;
}

/** The host's name as `known_hosts` has it. */
export function knownNameOf({ host, port }: Pick<Login, 'host' | 'port'>): string {
  return port === 22 ? host.toLowerCase() : `[${host.toLowerCase()}]:${port}`;
}

/**
 * What a host's key is pinned under. `route` has the known names of its jump hosts and then its own,
 * as one private address can stand for different hosts behind different jump hosts.
 */
export function pinNameOf(route: readonly string[]): string {
  return route.toReversed().join(' via ');
}

export function describeLogin({ host, port, user }: Login): string {
  if (port === 22) return `${user}@${host}`;
  return `${user}@${host.includes(':') ? `[${host}]` : host}:${port}`;
}
