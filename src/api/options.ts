import type { Event } from '../model/event.js';

/** What every command takes. */
export interface CommonOptions {
  /** The project's folder, from which relative paths start. Default: the working directory. */
  readonly directory?: string;
  /** Default: `default`. */
  readonly deployment?: string;
  /** Where state is kept. */
  readonly state?: string;
  /** Download nothing, and name what is missing. */
  readonly offline?: boolean;
  /** For topoplan's own variables, providers and scripts. Default: this process's. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
  /** Hears each event, errors included, as it happens. */
  readonly emit?: (event: Event) => void;
  /** When it fires, the steps in flight finish and are recorded, and no more start. */
  readonly signal?: AbortSignal;
  /** When it fires, the steps in flight are stopped too. */
  readonly abortSignal?: AbortSignal;
}

export type Json =
  null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

export interface BlueprintOptions extends CommonOptions {
  /** The main file or its folder. Default: the manifest's, or `blueprint.yaml`. */
  readonly blueprint?: string;
  /** Each is a file, a folder of files, text such as `a=1;b=2`, or values by name. Later wins. */
  readonly inputs?: readonly (string | { readonly [name: string]: Json })[];
}

/** Each replaces the manifest's. Where only one of the two is named, its files serve as both. */
export interface PlacementOptions {
  /** The files that list clusters. */
  readonly fleet?: string | readonly string[];
  /** The files that hold app intents. An empty list places nothing. */
  readonly placement?: string | readonly string[];
}

export interface SelectionOptions extends BlueprintOptions, PlacementOptions {
  /** Addresses or node names, as are `exclude` and `replace`. */
  readonly target?: readonly string[];
  readonly exclude?: readonly string[];
  /** The clusters to work on, and those to leave out. */
  readonly cluster?: readonly string[];
  readonly excludeCluster?: readonly string[];
  /** How many resources are worked on at a time. Default: 10, and 50 on each cluster. */
  readonly parallelism?: number;
}

export interface AnalyzerOptions {
  /** Analyzers to run besides the manifest's. */
  readonly analyzer?: string | readonly string[];
  /** The time limit of every analyzer, in seconds. */
  readonly analyzerTimeout?: number;
}

export interface ChangeOptions extends SelectionOptions, AnalyzerOptions {
  readonly replace?: readonly string[];
  /** Whether to read each resource before planning. Default: true. */
  readonly refresh?: boolean;
  /** Whether to run the nodes' `check_drift` operations first. */
  readonly checkDrift?: boolean;
}

export interface DayTwoOptions
  extends
    BlueprintOptions,
    PlacementOptions,
    AnalyzerOptions,
    LockOptions,
    Pick<SelectionOptions, 'parallelism'> {}

export interface TeardownOptions {
  /** Whether an uninstall goes on, with a warning, after one of its scripts or tasks has failed. */
  readonly ignoreFailure?: boolean;
}

export interface LockOptions {
  /** How long to wait for another run's lock, in seconds. Default: 0. */
  readonly lockTimeout?: number;
}

export interface AdoptionChoices {
  /** Each is `ADDRESS=ID`: what to import a resource by, in place of what the file tells. */
  readonly id?: readonly string[];
  /** The addresses of resources to leave for the next apply to create. */
  readonly skip?: readonly string[];
}
