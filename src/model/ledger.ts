import { formatAddress } from './address.js';
import {
  objectKey,
  type Decisions,
  type Entry,
  type PendingOperation,
  type State,
  type StoredOutputs,
  type StoredResource,
} from './state.js';

/** A state with entries played onto it, indexed for look-up. */
export class Ledger {
  readonly #base: State;
  readonly #objects = new Map<string, StoredResource>();
  readonly #current = new Map<string, StoredResource>();
  readonly #pending = new Map<string, PendingOperation>();
  /** The last object removed at each address. */
  readonly #removed = new Map<string, StoredResource>();
  #outputs: StoredOutputs;
  #decisions: Decisions;

  constructor(base: State) {
    this.#base = base;
    this.#outputs = base.outputs;
    this.#decisions = base.decisions;
    for (const resource of base.resources) this.put(resource);
    for (const pending of base.pending) this.play({ kind: 'begin', pending });
  }

  get resources(): StoredResource[] {
    return [...this.#objects.values()];
  }

  get outputs(): StoredOutputs {
    return this.#outputs;
  }

  get decisions(): Decisions {
    return this.#decisions;
  }

  find(key: string): StoredResource | undefined {
    return this.#objects.get(key);
  }

  /** The object at an address that is not deposed. */
  current(address: string): StoredResource | undefined {
    return this.#current.get(address);
  }

  /** The object that `dependent` was made against or, once that is gone, its successor. */
  dependency(dependent: StoredResource, address: string): StoredResource | undefined {
    return this.find(`${address}#${dependent.dependencies[address]}`) ?? this.current(address);
  }

  dependenciesOf(dependent: StoredResource): StoredResource[] {
    return Object.keys(dependent.dependencies).flatMap(
      (address) => this.dependency(dependent, address) ?? [],
    );
  }

  put(resource: StoredResource): void {
    const [key, address] = [objectKey(resource), formatAddress(resource.address)];
    if (!resource.deposed) this.#current.set(address, resource);
    else if (this.current(address)?.born === resource.born) this.#current.delete(address);
    this.#objects.set(key, resource);
  }

  remove(key: string): void {
    const resource = this.find(key);
    if (!resource) return;
    const address = formatAddress(resource.address);
    if (this.current(address) === resource) this.#current.delete(address);
    this.#objects.delete(key);
    this.#removed.set(address, resource);
  }

  play(entry: Entry): void {
    switch (entry.kind) {
      case 'begin':
        this.#pending.set(objectKey(entry.pending.resource), entry.pending);
        return;
      case 'record':
        for (const key of entry.remove) this.remove(key);
        for (const resource of entry.put) this.put(resource);
        for (const key of entry.settle) this.#pending.delete(key);
        return;
      case 'outputs':
        this.#outputs = entry.outputs;
        return;
      case 'decisions':
        this.#decisions = entry.decisions;
    }
  }

  toState(): State {
    return {
      ...this.#base,
      resources: this.resources.map((resource) => this.#bridged(resource)),
      pending: [...this.#pending.values()],
      outputs: this.#outputs,
      decisions: this.#decisions,
    };
  }

  /** A resource that outlives a dependency inherits its dependencies, so no ordering is lost. */
  #bridged(resource: StoredResource): StoredResource {
    if (this.#removed.size === 0) return resource;
    const all = new Map(Object.entries(resource.dependencies));
    const before = all.size;
    for (const address of all.keys()) {
      if (this.dependency(resource, address)) continue;
      for (const [next, born] of Object.entries(this.#removed.get(address)?.dependencies ?? {})) {
        if (!all.has(next)) all.set(next, born);
      }
    }
    return all.size === before ? resource : { ...resource, dependencies: Object.fromEntries(all) };
  }
}
