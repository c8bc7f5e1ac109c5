import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** The conda-forge packages of each prefix. moto and checkov each bring a whole Python. */
export const packages = {
  providers: [
    'opentofu=1.11.5',
    'terraform-provider-aws=6.46.0',
    'terraform-provider-kubernetes=3.1.0',
    'terraform-provider-local=2.9.0',
    'terraform-provider-null=3.3.0',
    'terraform-provider-random=3.9.0',
    'terraform-provider-tls=4.3.0',
  ],
  clouds: [
    'terraform-provider-azurerm=4.74.0',
    'terraform-provider-docker=4.2.0',
    'terraform-provider-google=7.33.0',
    'terraform-provider-openstack=1.31.0',
  ],
  kubernetes: [
    'etcd=3.4.16',
    'kubernetes-client=1.34.3',
    'kubernetes-helm=4.2.0',
    'kubernetes-server=1.34.3',
  ],
  moto: ['moto=5.1.22', 'flask', 'flask-cors'],
  postgres: ['postgresql=18.6'],
  // pyftpdlib needs asynchat, which left Python in 3.12 and is not on conda-forge.
  ftp: ['pyftpdlib=2.2.0', 'pyopenssl=26.4.0', 'python=3.11'],
  remote: ['ansible-core=2.20.3', 'openssh=10.5p1', 'python=3.13'],
  // What reads or runs the things that topoplan prints and ships.
  readers: [
    'actionlint=1.7.12',
    'cmark-gfm=0.29.0.gfm.8',
    'fish=4.6.0',
    'graphviz=14.1.2',
    'jq=1.8.2',
    'shellcheck=0.11.0',
    'tmux=3.6a',
    'zsh=5.9',
  ],
  s3: ['minio-server=2025.01.20.14.49.07'],
  scanners: ['checkov=3.2.489', 'conftest=0.68.0', 'trivy=0.70.0'],
};

/** Those that only the benchmarks run. */
export const peers = { terraform: ['terraform=1.15.5'] };

export const pinsOf = (name) => packages[name] ?? peers[name];

export const cacheDirectory =
  process.env.TOPOPLAN_TEST_CACHE ||
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'topoplan-test');

/** Where a prefix is once it is complete. Checkouts with different pins do not share one. */
export function prefixOf(name) {
  const digest = createHash('sha256').update(pinsOf(name).join('\n')).digest('hex');
  return join(cacheDirectory, `${name}-${digest.slice(0, 8)}`);
}
