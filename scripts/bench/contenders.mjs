// topoplan and its peers, each in a folder of its own, with the same providers and no way out.
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { prefixOf } from '../program-cache.mjs';
import { time } from './timing.mjs';

export const command = join(import.meta.dirname, '..', '..', 'dist', 'topoplan.cjs');
export const pluginDir = join(prefixOf('providers'), 'plugins');

/** Nothing else is inherited: `NODE_EXTRA_CA_CERTS`, for one, triples the time of Node's start. */
const quiet = (home) => ({
  PATH: process.env.PATH,
  HOME: home,
  CHECKPOINT_DISABLE: '1',
  AWS_EC2_METADATA_DISABLED: 'true',
});

/** A new folder with these files, in which `run` times a program. */
export function workplace(parent, files, words, environment = {}) {
  const folder = mkdtempSync(join(parent, 'project-'));
  const write = (name, text) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  const options = { cwd: folder, env: { ...quiet(parent), ...environment } };
  return { folder, write, options, run: (...more) => time([[...words, ...more]], options) };
}

export function topoplan(parent, files, environment = {}) {
  const place = workplace(parent, files, [process.execPath, command], {
    TOPOPLAN_OFFLINE: '1',
    TOPOPLAN_PASSPHRASE: 'made-up',
    TOPOPLAN_PLUGIN_DIR: pluginDir,
    ...environment,
  });
  return {
    ...place,
    apply: () => place.run('apply', '--yes'),
    plan: () => place.run('plan', '--detailed-exitcode'),
    destroy: () => place.run('destroy', '--yes'),
  };
}

const programs = {
  tofu: join(prefixOf('providers'), 'bin', 'tofu'),
  terraform: join(prefixOf('terraform'), 'bin', 'terraform'),
};

/** `tofu` or `terraform`, after its `init`. */
export async function peer(name, parent, provider, configuration, environment = {}) {
  const files = {
    'main.tf': `terraform {
  required_providers {
    ${provider} = { source = "registry.terraform.io/hashicorp/${provider}" }
  }
}
${configuration}`,
    'cli.tfrc': `disable_checkpoint = true
provider_installation {
  filesystem_mirror { path = "${pluginDir}" }
}
`,
  };
  const place = workplace(parent, files, [programs[name]], {
    ...environment,
    TF_CLI_CONFIG_FILE: 'cli.tfrc',
  });
  await place.run('init');
  return {
    apply: () => place.run('apply', '-auto-approve'),
    plan: () => place.run('plan', '-detailed-exitcode'),
    destroy: () => place.run('destroy', '-auto-approve'),
  };
}
