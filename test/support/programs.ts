import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'vitest';
import { packages, prefixOf } from '../../scripts/program-cache.mjs';

export type ProviderName = 'aws' | 'kubernetes' | 'local' | 'null' | 'random' | 'tls';
export type Program = ProviderName | 'tofu' | 'moto';

/** Providers in the mirror layout, under `registry.terraform.io/hashicorp`. */
export const pluginDir = join(prefixOf('providers'), 'plugins');
export const tofu = join(prefixOf('providers'), 'bin', 'tofu');
export const moto = join(prefixOf('moto'), 'bin', 'moto_server');

const platform = `${process.platform}_${process.arch === 'x64' ? 'amd64' : process.arch}`;

export function providerVersion(name: ProviderName): string {
  const start = `terraform-provider-${name}=`;
  const pin = packages.providers.find((entry) => entry.startsWith(start));
  if (pin === undefined) throw new Error(`The ${name} provider has no pinned version.`);
  return pin.slice(start.length);
}

export function providerExecutable(name: ProviderName): string {
  const version = providerVersion(name);
  const folder = join(pluginDir, 'registry.terraform.io', 'hashicorp', name, version, platform);
  return join(folder, `terraform-provider-${name}_v${version}`);
}

function pathOf(program: Program): string {
  if (program === 'tofu') return tofu;
  return program === 'moto' ? moto : providerExecutable(program);
}

/** Declares a suite that is skipped, by name, when a program is missing. With `CI=true` it fails. */
export function describeWith(programs: readonly Program[], name: string, suite: () => void): void {
  const missing = programs.filter((program) => !existsSync(pathOf(program)));
  if (missing.length === 0) {
    describe(`${name}`, () => suite());
    return;
  }
  const reason = `"${name}" needs ${missing.join(', ')}, which scripts/programs.mjs installs`;
  const mustRun = process.env['CI'] === 'true';
  if (!mustRun) process.stderr.write(`Skipped: ${reason}.\n`);
  it.skipIf(!mustRun)(`${name}`, () => {
    throw new Error(`${reason}.`);
  });
}
