import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { packages, prefixOf } from '../../scripts/program-cache.mjs';

export type CloudProvider = 'azurerm' | 'docker' | 'google' | 'openstack';
export type ProviderName =
  CloudProvider | 'aws' | 'kubernetes' | 'local' | 'null' | 'random' | 'tls';
export type Program =
  | ProviderName
  | 'chromium'
  | 'readers'
  | 'ftp'
  | 'tofu'
  | 'moto'
  | 'postgres'
  | 'remote'
  | 's3'
  | 'scanners';

/** Providers in the mirror layout, under `registry.terraform.io/hashicorp`. */
export const pluginDir = join(prefixOf('providers'), 'plugins');
/** The same for those of the other clouds, which few suites need. */
export const cloudPluginDir = join(prefixOf('clouds'), 'plugins');
export const tofu = join(prefixOf('providers'), 'bin', 'tofu');
export const moto = join(prefixOf('moto'), 'bin', 'moto_server');
/** A Python with pyftpdlib. */
export const ftpPython = join(prefixOf('ftp'), 'bin', 'python3');
export const minio = join(prefixOf('s3'), 'bin', 'minio');
export const kubectl = join(prefixOf('kubernetes'), 'bin', 'kubectl');
export const helm = join(prefixOf('kubernetes'), 'bin', 'helm');
/** The folder of checkov, conftest and trivy. */
export const scannerDir = join(prefixOf('scanners'), 'bin');
/** The folder of sshd, ssh, ansible-playbook and Python. */
export const remoteDir = join(prefixOf('remote'), 'bin');
/** The folder of tmux, zsh, fish, dot, cmark-gfm, jq and actionlint. */
export const readerDir = join(prefixOf('readers'), 'bin');
/** conda-forge has none, so it is the system's. */
export const chromium =
  (process.env['PATH'] ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'google-chrome'].map((name) => join(folder, name)))
    .find(existsSync) ?? '';

const platform = `${process.platform}_${process.arch === 'x64' ? 'amd64' : process.arch}`;

function pinOf(name: ProviderName, pins: readonly string[]): string | undefined {
  return pins.find((entry) => entry.startsWith(`terraform-provider-${name}=`))?.split('=')[1];
}

export function providerVersion(name: ProviderName): string {
  const version = pinOf(name, [...packages.providers, ...packages.clouds]);
  if (version === undefined) throw new Error(`The ${name} provider has no pinned version.`);
  return version;
}

export function providerExecutable(name: ProviderName): string {
  const version = providerVersion(name);
  const plugins = pinOf(name, packages.clouds) ? cloudPluginDir : pluginDir;
  const folder = join(plugins, 'registry.terraform.io', 'hashicorp', name, version, platform);
  return join(folder, `terraform-provider-${name}_v${version}`);
}

/** `kubernetes` stands for the provider, and also for the servers, kubectl and helm. */
function pathsOf(program: Program): string[] {
  if (program === 'chromium') return [chromium];
  if (program === 'readers') return [readerDir];
  if (program === 'ftp') return [ftpPython];
  if (program === 'tofu') return [tofu];
  if (program === 'moto') return [moto];
  if (program === 'postgres') return [join(prefixOf('postgres'), 'bin', 'postgres')];
  if (program === 'remote') return [join(remoteDir, 'sshd')];
  if (program === 's3') return [minio];
  if (program === 'scanners') return [scannerDir];
  return [providerExecutable(program), ...(program === 'kubernetes' ? [kubectl, helm] : [])];
}

/** Declares a suite that is skipped, by name, when a program is missing. With `CI=true` it fails. */
export function describeWith(programs: readonly Program[], name: string, suite: () => void): void {
  const missing = programs.filter((program) => !pathsOf(program).every(existsSync));
  const isSkipped = missing.length > 0 && process.env['CI'] !== 'true';
  if (isSkipped) process.stderr.write(`Skipped "${name}": it needs ${missing.join(', ')}.\n`);
  const declare = missing.length === 0 ? suite : () => demand(missing);
  describe.skipIf(isSkipped)(`${name}`, () => {
    declare();
  });
}

function demand(missing: readonly Program[]): void {
  it('has the programs that .ci/run installs', () => {
    expect(missing).toEqual([]);
  });
}
