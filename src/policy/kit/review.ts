import type { Remark } from '../analyzer.js';
import { unknownValue } from './plain.js';
import { Rulebook } from './rulebook.js';
import type {
  AnalyzerDefinition,
  Context,
  JsonObject,
  Origins,
  Provider,
  Resource,
} from './types.js';

/** A resource whose values are fetched when a rule first reads them. */
export interface Subject extends Omit<Resource, 'before' | 'after' | keyof Origins> {
  readonly origins: Origins;
  readonly before: () => JsonObject | null;
  readonly after: () => JsonObject | null;
}

export interface Setting extends Pick<Context, 'config' | 'format' | 'isDestroy' | 'url'> {
  readonly providers: () => readonly Provider[];
}

/** One analyzer's look at one deployment: at all of it first, and then at what has become known. */
export class Review {
  readonly #rulebook: Rulebook;
  readonly #setting: Setting;
  readonly #resources = new Map<string, Resource>();
  readonly #byType = new Map<string, Map<string, Resource>>();
  /** The addresses whose `after` a rule over the deployment has read. */
  readonly #relied = new Set<string>();
  #isOverDeployment = false;
  /** Whether the rules over the deployment have not run yet, or have read settings that were unknown. */
  #isDue = true;

  constructor(definition: AnalyzerDefinition, setting: Setting) {
    this.#rulebook = new Rulebook(definition);
    this.#setting = setting;
  }

  /**
   * Takes in these resources, in place of any at their addresses, and checks all but `made`. The rules over
   * the deployment run again only if they have read a value that may have changed.
   */
  async check(subjects: readonly Subject[], made: readonly Subject[] = []): Promise<Remark[]> {
    for (const subject of made) this.#admit(subject);
    const resources = subjects.map((subject) => this.#admit(subject));
    const context = this.#context();
    const isStale =
      this.#isDue || [...made, ...subjects].some(({ address }) => this.#relied.has(address));
    this.#isDue = false;
    this.#isOverDeployment = true;
    const overall = isStale ? await this.#rulebook.checkDeployment(context) : [];
    this.#isOverDeployment = false;
    return [...overall, ...(await this.#rulebook.checkResources(resources, context))];
  }

  #admit(subject: Subject): Resource {
    const { address, type, name, mode, action } = subject;
    const readBefore = once(subject.before);
    const readAfter = once(subject.after);
    const noteRead = (): void => {
      if (this.#isOverDeployment) this.#relied.add(address);
    };
    const resource: Resource = {
      address,
      type,
      name,
      mode,
      action,
      ...subject.origins,
      get before() {
        return readBefore();
      },
      get after() {
        noteRead();
        return readAfter();
      },
    };
    this.#resources.set(address, resource);
    const siblings = this.#byType.get(type) ?? new Map<string, Resource>();
    this.#byType.set(type, siblings.set(address, resource));
    return resource;
  }

  /** A new one for each check, so that a rule may keep what it works out by the context. */
  #context(): Context {
    const { providers, ...facts } = this.#setting;
    const readAll = once(() => Object.freeze([...this.#resources.values()]));
    const readProviders = once(() => {
      const found = Object.freeze(providers());
      this.#isDue ||= found.some(({ settings }) => JSON.stringify(settings).includes(unknownValue));
      return found;
    });
    const lists = new Map<string, readonly Resource[]>();
    return {
      ...facts,
      get resources() {
        return readAll();
      },
      get providers() {
        return readProviders();
      },
      ofType: (type) => {
        const list =
          lists.get(type) ?? Object.freeze([...(this.#byType.get(type)?.values() ?? [])]);
        lists.set(type, list);
        return list;
      },
      byAddress: (address) => this.#resources.get(address),
    };
  }
}

function once<T extends object | null>(compute: () => T): () => T {
  let result: T | undefined;
  return () => (result ??= compute());
}
