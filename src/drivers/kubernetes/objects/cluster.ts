import type { ApiServer } from '../connection/api-server.js';
import type { LiveObjects } from './live-objects.js';

/** What the parts of one session share. */
export interface Cluster {
  readonly server: ApiServer;
  readonly objects: LiveObjects;
  /** The field manager for an object that another deployment manages too. */
  readonly ownManager: string;
  /** The custom kinds whose definitions this run changes, as `groupKindOf` names them. */
  readonly redefinedKinds: Set<string>;
}
