import { spawnSync } from 'node:child_process';

const namespace = ['unshare', '-rnm', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

/** The words that give a command a network with nothing but loopback, where the system allows it. */
export const isolation =
  spawnSync(namespace[0], [...namespace.slice(1), 'true']).status === 0 ? namespace : [];
