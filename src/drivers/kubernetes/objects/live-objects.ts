import { failure } from '../../../model/diagnostic.js';
import { isList, isMap, type ValueMap } from '../../../model/value.js';
import type { ApiResponse, ApiServer, ServedKind } from '../connection/api-server.js';
import { textAt } from './fields.js';
import {
  collectionPath,
  definitionKind,
  describeName,
  groupKindOf,
  groupOf,
  keyOf,
  objectPath,
  type ObjectName,
} from './object-name.js';
import { causeOf } from './refusal.js';

const pageSize = 500;
/** How many objects are fetched one by one before the first page is, and before each further one. */
const getsBeforeListing = 2;
const getsBetweenPages = 8;

/** What has been read of one kind in one namespace. */
interface Collection {
  /** Null for a name that was asked for and is free. */
  readonly objects: Map<string, ValueMap | null>;
  state: 'partial' | 'complete' | 'unlistable';
  getsLeft: number;
  continuation: string;
  page: Promise<void> | undefined;
}

/** The objects of one cluster, as one session reads them. They come with their `managedFields`. */
export class LiveObjects {
  readonly #server: ApiServer;
  readonly #collections = new Map<string, Collection>();
  readonly #changed = new Set<string>();

  constructor(server: ApiServer) {
    this.#server = server;
  }

  /** Null when there is none. One that is being deleted is still found. */
  async named(name: ObjectName, isFresh = false): Promise<ValueMap | null> {
    const served = await this.servedKind(name, isFresh);
    if (!served) return null;
    if (isFresh) this.forget(name);
    if (this.#changed.has(keyOf(name))) return this.#get(served, name);
    const collection = this.#collection(collectionPath(served, name.namespace));
    for (;;) {
      const listed = collection.objects.get(name.name);
      if (listed !== undefined) return listed;
      if (collection.state === 'complete') return null;
      if (collection.state === 'unlistable' || collection.getsLeft > 0) break;
      collection.page ??= this.#readPage(served, name.namespace, collection);
      await collection.page;
    }
    collection.getsLeft--;
    const found = await this.#get(served, name);
    collection.objects.set(name.name, found);
    return found;
  }

  /** The kind in the version that is named, or else in any. `mayBeNew` looks again before giving up. */
  async servedKind(name: ObjectName, mayBeNew = false): Promise<ServedKind | undefined> {
    const { apiVersion, kind } = name;
    return (
      (await this.#server.findKind(apiVersion, kind)) ??
      (mayBeNew ? await this.#server.findKind(apiVersion, kind, true) : undefined) ??
      (await this.#server.versionsOf(groupOf(apiVersion), kind))[0]
    );
  }

  /** Says that an object is written or deleted, so that no earlier answer is given for it again. */
  forget(name: ObjectName): void {
    this.#changed.add(keyOf(name));
  }

  /** The same for all that went with a deleted namespace or definition. */
  forgetContents({ apiVersion, kind }: ObjectName): void {
    const deleted = groupKindOf({ apiVersion, kind });
    if (deleted === 'Namespace' || deleted === definitionKind) this.#collections.clear();
  }

  #collection(path: string): Collection {
    const collection = this.#collections.get(path) ?? {
      objects: new Map<string, ValueMap | null>(),
      state: 'partial',
      getsLeft: getsBeforeListing,
      continuation: '',
      page: undefined,
    };
    this.#collections.set(path, collection);
    return collection;
  }

  async #readPage(served: ServedKind, namespace: string, collection: Collection): Promise<void> {
    const { continuation } = collection;
    const { status, body } = await this.#server.send({
      method: 'GET',
      path: collectionPath(served, namespace),
      query: { limit: String(pageSize), ...(continuation && { continue: continuation }) },
    });
    collection.page = undefined;
    const items = status === 200 && isMap(body) ? body['items'] : undefined;
    if (!isList(items)) {
      collection.state = 'unlistable';
      return;
    }
    const { apiVersion, kind } = served;
    for (const item of items.filter(isMap)) {
      collection.objects.set(textAt(item, 'metadata', 'name') ?? '', { apiVersion, kind, ...item });
    }
    collection.continuation = textAt(body, 'metadata', 'continue') ?? '';
    collection.getsLeft = getsBetweenPages;
    if (collection.continuation === '') collection.state = 'complete';
  }

  async #get(served: ServedKind, name: ObjectName): Promise<ValueMap | null> {
    const response = await this.#server.send({ method: 'GET', path: objectPath(served, name) });
    if (response.status === 200 && isMap(response.body)) return response.body;
    if (isNotFound(response)) return null;
    if (
      response.status === 404 &&
      !(await this.#server.findKind(served.apiVersion, name.kind, true))
    ) {
      const other = await this.servedKind(name);
      return other ? this.#get(other, name) : null;
    }
    throw failure(
      'kubernetes-refused',
      `${describeName(name)} cannot be read: ${causeOf(response)}`,
    );
  }
}

/** A proxy, or a path that is not served, answers 404 too, but names no object. */
function isNotFound({ status, body }: ApiResponse): boolean {
  return (
    status === 404 && textAt(body, 'reason') === 'NotFound' && !!textAt(body, 'details', 'name')
  );
}

export function isTerminating(live: ValueMap): boolean {
  return textAt(live, 'metadata', 'deletionTimestamp') !== undefined;
}
