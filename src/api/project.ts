import { basename, join } from 'node:path';
import type { Labels } from '../model/composition.js';
import { failure, warning } from '../model/diagnostic.js';
import type { Rollout } from '../model/fleet.js';
import type { Policy } from '../model/policy.js';
import { suggest } from '../model/suggestion.js';
import { mapOf } from '../model/value.js';
import type { Command } from './command.js';
import { manifestName, parseManifest, type Manifest } from './manifest.js';
import type { CommonOptions } from './options.js';
import { scopeFlags } from './scope-flags.js';
import { locateStore, type StoreLocation } from './store-location.js';
import { readText } from './text-file.js';

/** A project's settings for one deployment. Options beat the environment, which beats the manifest. */
export interface Project extends StoreLocation {
  readonly name: string;
  readonly deployment: string;
  /** Relative to the project, as are the other paths. */
  readonly blueprint: string;
  readonly inputs: readonly string[];
  readonly sensitiveInputs: readonly string[];
  readonly labels: Labels;
  readonly blueprints: ReadonlyMap<string, string>;
  /** Undefined where the manifest names none, as is `placement`. */
  readonly fleet: readonly string[] | undefined;
  readonly placement: readonly string[] | undefined;
  readonly rollout: Rollout | null;
  /** How many revisions keep their record. */
  readonly history: number;
  /** The manifest's, and then the deployment's own. Undefined where there is no manifest. */
  readonly policy: Policy | undefined;
}

/** Pulumi's rule for a stack's name, which also makes a safe file name. */
const deploymentName = /^(?!\.+$)[\w.-]{1,100}$/;

export async function loadProject(command: Command, options: CommonOptions): Promise<Project> {
  const { directory, environment } = command;
  const source = await readText(join(directory, manifestName), manifestName);
  command.showLinesOf(manifestName, source ?? '');
  const { manifest, policyAt, warnings } = parseManifest(source ?? '');
  command.report(warnings);

  const { deployment = 'default' } = options;
  if (!deploymentName.test(deployment)) {
    throw failure('invalid-deployment', `"${deployment}" cannot name a deployment.`, {
      hint: 'Use up to 100 letters, digits, dots, hyphens and underscores.',
    });
  }
  const own = manifest.deployments.get(deployment);
  const hint = own ? undefined : suggest(deployment, manifest.deployments.keys());
  if (hint) {
    const message = `${manifestName} has no settings for the deployment "${deployment}".`;
    command.report([warning('unlisted-deployment', message, { hint })]);
  }
  const store =
    options.state ?? environment['TOPOPLAN_STATE'] ?? (own?.state || manifest.state || '.topoplan');
  // A pipeline's secret that is missing comes as empty text, and must not stand for a new store.
  if (store.trim() === '') {
    const name = options.state === undefined ? 'TOPOPLAN_STATE' : '--state';
    throw failure('invalid-option', `${name} is empty.`, {
      hint: 'Name the store, or leave it unset.',
    });
  }
  const location = locateStore(command, store);
  if (location.storeUrl !== undefined) command.requireOwnPassphrase();
  command.scopeFlags = scopeFlags(options);
  const policies = [
    policyAt([], manifest),
    ...(own ? [policyAt(['deployments', deployment], own)] : []),
  ];
  const policy = {
    analyzers: policies.flatMap(({ analyzers }) => analyzers),
    waivers: policies.flatMap(({ waivers }) => waivers),
  };
  return {
    name: (manifest.name ?? basename(directory)).replaceAll(':', '-') || 'project',
    deployment,
    ...location,
    blueprint: manifest.blueprint ?? 'blueprint.yaml',
    inputs: own?.inputs ?? [],
    labels: mapOf(own?.labels ?? []),
    sensitiveInputs: manifest.sensitive_inputs,
    blueprints: manifest.blueprints,
    fleet: own?.fleet ?? manifest.fleet ?? undefined,
    placement: own?.placement ?? manifest.placement ?? undefined,
    policy: source === undefined ? undefined : policy,
    rollout: rolloutOf(own?.rollout, manifest.rollout),
    history: own?.history ?? manifest.history ?? 100,
  };
}

/** A deployment's own settings win key by key, so that to give it a time-out drops no waves. */
function rolloutOf(own: Manifest['rollout'], shared: Manifest['rollout']): Rollout | null {
  if (!own && !shared) return null;
  return {
    waves: own?.waves ?? shared?.waves ?? [],
    maxFailures: own?.max_failures ?? shared?.max_failures ?? { kind: 'count', amount: 0 },
    timeout: own?.timeout ?? shared?.timeout ?? 300,
  };
}
