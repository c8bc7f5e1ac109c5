import type { TopoplanError } from '../../../model/diagnostic.js';
import type { ApiRequest, ApiResponse, ServedKind } from './api-server.js';
import { aggregatedTypes, groupsIn, kindsIn, type Listing } from './discovery-documents.js';
import type { Groups, Kinds } from './discovery-documents.js';
import { Obstacle, unreachable } from './obstacle.js';
import { SharedAttempt } from './shared-attempt.js';

type Send = (request: ApiRequest) => Promise<ApiResponse>;

/** Documents by their paths. One that is being read is shared, and one that failed is forgotten. */
class Documents<T> {
  readonly #entries = new Map<string, { reading: SharedAttempt<T>; known?: T }>();

  async get(path: string, isFresh: boolean, read: () => Promise<T>): Promise<T> {
    const entry = this.#entries.get(path) ?? { reading: new SharedAttempt<T>() };
    this.#entries.set(path, entry);
    if (isFresh || entry.known === undefined) entry.known = await entry.reading.join(read);
    return entry.known;
  }
}

/**
 * Which kinds a server serves. Objects of a kind that is not served count as gone, and the summary
 * lags behind a new definition or a server's start. So an absence is confirmed with the group's own
 * document, and whatever cannot be confirmed throws.
 */
export class Discovery {
  readonly #server: string;
  readonly #send: Send;
  readonly #groups = new Documents<Groups>();
  readonly #kinds = new Documents<Kinds>();

  constructor(server: string, send: Send) {
    this.#server = server;
    this.#send = send;
  }

  async findKind(apiVersion: string, kind: string, isFresh = false) {
    const group = apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
    const listing = (await this.#summary(group, isFresh)).get(group)?.get(apiVersion);
    return this.#find(apiVersion, kind, listing, isFresh);
  }

  async versionsOf(group: string, kind: string): Promise<ServedKind[]> {
    const versions =
      (await this.#summary(group, false)).get(group) ??
      (await this.#groupsAt(`/apis/${encodeURIComponent(group)}`, false, true)).get(group);
    const found = await Promise.all(
      [...(versions ?? [])].map(([version, listing]) => this.#find(version, kind, listing, false)),
    );
    return found.filter((served) => served !== undefined);
  }

  #summary(group: string, isFresh: boolean): Promise<Groups> {
    return this.#groupsAt(group === '' ? '/api' : '/apis', isFresh, false);
  }

  #groupsAt(path: string, isFresh: boolean, mayBeAbsent: boolean): Promise<Groups> {
    return this.#groups.get(path, isFresh, async () => {
      const { status, body } = await this.#send({ method: 'GET', path, accept: aggregatedTypes });
      if (status === 404 && mayBeAbsent) return new Map();
      const groups = status === 200 ? groupsIn(body) : undefined;
      if (groups === undefined) throw this.#unreadable(path, status);
      return groups;
    });
  }

  async #find(apiVersion: string, kind: string, listing: Listing | undefined, isFresh: boolean) {
    if (listing === 'stale') {
      throw unreachable(this.#server, new Obstacle(`its API ${apiVersion} is not available`));
    }
    const listed = listing === 'unread' ? undefined : listing?.get(kind);
    if (listed !== undefined) return listed;
    if (!/^(\w[\w.-]*\/)?\w[\w-]*$/.test(apiVersion)) return undefined;

    const path = `/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}`;
    const kinds = await this.#kinds.get(path, isFresh, async () => {
      const { status, body } = await this.#send({ method: 'GET', path });
      if (status === 404 && listing !== 'unread') return new Map();
      const read = status === 200 ? kindsIn(body, apiVersion) : undefined;
      if (read === undefined) throw this.#unreadable(path, status);
      return read;
    });
    return kinds.get(kind);
  }

  #unreadable(path: string, status: number): TopoplanError {
    const answer = status === 200 ? 'something other than a list of APIs' : `status ${status}`;
    return unreachable(this.#server, new Obstacle(`it answers ${path} with ${answer}`));
  }
}
