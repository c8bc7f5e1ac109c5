import { dirname, join, resolve } from 'node:path';
import type {
  InstalledProvider,
  InstallRequirement,
} from '../drivers/provider/install/installer.js';
import { kubernetesDriver } from '../model/kubernetes.js';
import { moduleDriver } from '../model/module/names.js';
import { providerDriver, providerSourceOf } from '../model/resource.js';
import { operationDriver } from '../model/script-program.js';
import type { Shapes } from '../model/shape.js';
import type { State } from '../model/state.js';
import type { ProviderRequirement } from '../model/topology.js';
import { utilityDriver } from '../model/utility.js';
import type { Command } from './command.js';
import { homeFolders } from './home.js';
import type { Project } from './project.js';

interface DriverNeeds {
  readonly providers: readonly ProviderRequirement[];
  /** Its resources' drivers are needed too, though the blueprint may no longer name them. */
  readonly state: State;
  /** Absolute. */
  readonly blueprintDirectory: string;
  readonly writeLock: boolean;
  /** The built-in drivers that the blueprint's resources name. */
  readonly declaredDrivers?: readonly string[];
  /** Names the project and deployment. */
  readonly owner?: string;
}

/** Loads drivers into the command, and gives the types of each provider by its source. */
export async function loadDrivers(
  command: Command,
  needs: DriverNeeds,
): Promise<Map<string, Shapes>> {
  const { createOperationDriver } = await import('../drivers/operation/driver.js');
  const shared = { environment: command.childEnvironment, workingDirectory: command.directory };
  const { blueprintDirectory, writeLock } = needs;
  const cacheDirectory = homeFolders(command.environment).cache;
  const downloads = { folder: cacheDirectory, isOffline: command.offline };
  command.drivers.set(
    operationDriver,
    createOperationDriver({ ...shared, blueprintDirectory, downloads, workflow: command.workflow }),
  );

  const named = new Set([...(needs.declaredDrivers ?? []), ...storedVersions(needs.state).keys()]);
  if (named.has(kubernetesDriver) && !command.drivers.has(kubernetesDriver)) {
    const { createKubernetesDriver } = await import('../drivers/kubernetes/driver.js');
    const [{ offline, abort }, { owner = '' }] = [command, needs];
    const options = { ...shared, cacheDirectory, offline, abort, owner };
    command.drivers.set(kubernetesDriver, createKubernetesDriver(options));
  }
  if (named.has(moduleDriver) && !command.drivers.has(moduleDriver)) {
    const { createModuleDriver } = await import('../drivers/tofu/driver.js');
    const { offline, abort, pluginDirectories } = command;
    const options = { ...shared, cacheDirectory, pluginDirectories, offline, abort };
    command.drivers.set(moduleDriver, createModuleDriver(options));
  }
  if (named.has(utilityDriver)) {
    const { createUtilityDriver } = await import('../drivers/utility/driver.js');
    const options = { ...shared, secrets: command.secretStore };
    command.drivers.set(utilityDriver, createUtilityDriver(options));
  }

  const shapes = new Map<string, Shapes>();
  const requirements = requirementsOf(needs.providers, needs.state);
  if (requirements.length === 0) return shapes;
  const installed = await installAll(command, requirements, { writeLock, upgrade: false });
  const { loadProviderDriver } = await import('../drivers/provider/driver.js');
  for (const [source, provider] of installed) {
    await command.drivers.get(providerDriver(source))?.close();
    const driver = await loadProviderDriver(provider, { ...shared, cacheDirectory });
    command.drivers.set(providerDriver(source), driver);
    shapes.set(source, driver.shapes);
  }
  return shapes;
}

/** For a command that works from state alone. */
export async function loadStateDrivers(
  command: Command,
  project: Project,
  state: State,
): Promise<void> {
  const blueprintDirectory = resolve(command.directory, dirname(project.blueprint));
  await loadDrivers(command, { providers: [], state, blueprintDirectory, writeLock: false });
}

export function requirementsOf(
  declared: readonly ProviderRequirement[],
  state: State,
): InstallRequirement[] {
  const versions = storedVersions(state);
  const named = new Set(declared.map(({ source }) => providerDriver(source)));
  return [
    ...declared.map((it) => ({ ...it, preferred: versions.get(providerDriver(it.source)) })),
    ...[...versions].flatMap(([driver, preferred]) => {
      const source = providerSourceOf(driver);
      return source === undefined || named.has(driver) ? [] : [{ source, preferred }];
    }),
  ];
}

/** The version of each driver that state names. */
function storedVersions({ resources, pending }: State): Map<string, string> {
  const stored = [...resources, ...pending.map(({ resource }) => resource)];
  return new Map(stored.map(({ connection }) => [connection.driver, connection.version]));
}

export async function installAll(
  command: Command,
  requirements: readonly InstallRequirement[],
  options: { readonly writeLock: boolean; readonly upgrade: boolean },
): Promise<ReadonlyMap<string, InstalledProvider>> {
  const { installProviders } = await import('../drivers/provider/install/installer.js');
  const { lockFileName } = await import('../formats/lock-file.js');
  const { directory, environment } = command;
  return installProviders(requirements, {
    ...options,
    lockFile: join(directory, lockFileName),
    pluginDirectories: command.pluginDirectories,
    cacheDirectory: homeFolders(environment).cache,
    mirror: environment['TOPOPLAN_PROVIDER_MIRROR'] || undefined,
    offline: command.offline,
    signal: command.stop,
    openGauge: command.openGauge,
    onDownload: (provider, version) => command.emit({ kind: 'download', provider, version }),
  });
}
