import type { Driver, Session } from '../../../model/driver.js';
import type { ValueMap } from '../../../model/value.js';
import type { ApiServer } from '../connection/api-server.js';
import type { LiveObjects } from '../objects/live-objects.js';

export interface ReleaseOptions {
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** The project's folder. */
  readonly workingDirectory: string;
  readonly cacheDirectory: string;
  readonly offline: boolean;
  /** Ends every helm process and download. */
  readonly abort: AbortSignal;
}

/** The part of the Kubernetes driver that makes `helm_release`. */
export interface Releases extends Required<
  Pick<Driver, 'validate' | 'preview' | 'brokenPromises' | 'children' | 'close'>
> {
  /** As `Naming.claim`, within one cluster. */
  claim(type: string, inputs: ValueMap): string | undefined;
  open(server: ApiServer, objects: LiveObjects): Required<Session>;
}

export declare function createReleases(options: ReleaseOptions): Releases;
