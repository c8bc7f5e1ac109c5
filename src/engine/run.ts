import { formatAddress, type ResourceAddress } from '../model/address.js';
import type { Diagnostic, Locate } from '../model/diagnostic.js';
import type { Driver, Subject } from '../model/driver.js';
import type { Occurrence } from '../model/event.js';
import type { OpenGauge } from '../model/gauge.js';
import type { Redactor } from '../model/redaction.js';
import type { Lane } from './lanes.js';

/** What the engine is given for the length of one command. */
export interface Run {
  /** Every driver that the blueprint or state names, by the name that connections use. */
  readonly drivers: ReadonlyMap<string, Driver>;
  readonly parallelism: number;
  /** For a driver whose work is done by each cluster's own server. */
  readonly clusterParallelism: number;
  /** Fires when no further step may start. */
  readonly stop: AbortSignal;
  /** Fires when the steps in flight must end at once. */
  readonly abort: AbortSignal;
  /** It knows state's secrets. The engine teaches it each new one before anything can repeat it. */
  readonly redactor: Redactor;
  /** The flags that make a printed command mean this run's deployment. They hold no password. */
  readonly scopeFlags?: readonly string[];
  /** The value behind `get_secret`. Throws a `TopoplanError` if there is none. */
  secret(name: string): string;
  emit(occurrence: Occurrence): void;
  readonly openGauge?: OpenGauge;
}

export function driverOf(run: Run, name: string): Driver {
  const driver = run.drivers.get(name);
  if (!driver) throw new Error(`The driver ${name} was not loaded.`);
  return driver;
}

/** Something that diagnostics can be about. */
export interface Owner {
  readonly address: ResourceAddress;
  readonly locate?: Locate;
}

/** Gives a diagnostic the address and location that it lacks. */
export function about(owner: Owner, diagnostic: Diagnostic): Diagnostic {
  if (diagnostic.address !== undefined) return diagnostic;
  const location = diagnostic.file === undefined ? owner.locate?.(diagnostic.path) : undefined;
  return { ...diagnostic, ...location, address: formatAddress(owner.address) };
}

export function subjectOf(run: Run, owner: Owner): Subject {
  return {
    address: formatAddress(owner.address),
    mode: owner.address.mode,
    type: owner.address.type,
    warn: (diagnostic) => run.emit({ kind: 'diagnostic', diagnostic: about(owner, diagnostic) }),
  };
}

/** The resources that share the parallelism: all, but that each cluster's server has its own. */
export function laneOf(run: Run, driver: string, { instance }: ResourceAddress): Lane {
  return driverOf(run, driver).isPerCluster
    ? { name: `${driver} ${instance.cluster ?? ''}`, limit: run.clusterParallelism }
    : { name: '', limit: run.parallelism };
}
