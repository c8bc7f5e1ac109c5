import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, onTestFinished } from 'vitest';
import type { Survey, SurveyedResource } from '../../src/model/survey.js';
import type { ValueMap } from '../../src/model/value.js';
import type { Analyzer, Surroundings } from '../../src/policy/analyzer.js';
import { startPolicyPack } from '../../src/policy/pulumi/host.js';
import { scratchFolder } from '../support/provider-host.js';

/** It has its own dependencies, as Pulumi cannot run beside this project's TypeScript. */
export const housePack = join(import.meta.dirname, '..', 'fixtures', 'policy-pack');
const modules = join(housePack, 'node_modules');

/** Declares a suite that is skipped when Pulumi is not installed. With `CI=true` it fails. */
export function describeWithPulumi(name: string, suite: () => void): void {
  const isSkipped = !existsSync(modules) && process.env['CI'] !== 'true';
  if (isSkipped) process.stderr.write(`Skipped "${name}": run "npm ci" in ${housePack}.\n`);
  describe.skipIf(isSkipped)(`${name}`, () => {
    suite();
  });
}

/** A pack for the current test alone. */
export function packFolder(files: Readonly<Record<string, string>>): string {
  const folder = scratchFolder();
  symlinkSync(modules, join(folder, 'node_modules'));
  const all = {
    'PulumiPolicy.yaml': 'runtime: nodejs',
    'package.json': '{"version": "1.0.0"}',
    ...files,
  };
  for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
  return folder;
}

/** A pack whose policies, given as JavaScript, are mandatory unless they say otherwise. */
export function packOf(policies: string, initialConfig = 'undefined'): string {
  const args = `{ enforcementLevel: 'mandatory', policies: [${policies}] }`;
  const source = `new (require('@pulumi/policy').PolicyPack)('test', ${args}, ${initialConfig});`;
  return packFolder({ 'index.js': source });
}

export async function usePack(
  folder: string,
  given: Partial<Surroundings> = {},
): Promise<Analyzer> {
  const pack = await startPolicyPack(folder, {
    directory: folder,
    environment: {},
    cacheDirectory: folder,
    url: 'file:///blueprint.yaml',
    project: 'shop',
    deployment: 'dev',
    config: {},
    signal: new AbortController().signal,
    log: () => {},
    ...given,
  });
  onTestFinished(() => pack.close());
  return pack;
}

export function resource(
  address: string,
  after: ValueMap | null,
  given: Partial<SurveyedResource> = {},
): SurveyedResource {
  const [type = '', name = ''] = address.split('.');
  return {
    address,
    mode: 'managed',
    type,
    name,
    provider: '',
    action: 'create',
    before: null,
    after,
    isLiteral: () => false,
    sourcesOf: () => [],
    locate: () => undefined,
    ...given,
  };
}

export function deployment(name: string, spec: ValueMap): SurveyedResource {
  const manifest = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name }, spec };
  return resource(`kubernetes_manifest.${name}`, { manifest });
}

export function surveyOf(...resources: SurveyedResource[]): Survey {
  return {
    format: 'terraform-plan',
    isDestroy: false,
    resources: new Map(resources.map((entry) => [entry.address, entry])),
    providers: () => [],
    json: () => '{}',
  };
}
