import { error, failure } from '../../src/model/diagnostic.js';
import type { Applied, Driver, ResourceObject, Session } from '../../src/model/driver.js';
import { brokenPromises, sameValue } from '../../src/model/equality.js';
import { keepPrior } from '../../src/model/ignored-changes.js';
import { reveal } from '../../src/model/secret.js';
import { unknown, type Value, type ValueMap } from '../../src/model/value.js';

export interface Call {
  readonly operation: 'create' | 'update' | 'delete';
  readonly address: string;
  readonly id: string;
}

/** `partial` fails after the effect, and `crash` throws after it. */
export type Fault = 'refuse' | 'partial' | 'crash';

/**
 * A simulated cloud, with a driver for it. A thing has `fixed` inputs, which force a replacement,
 * and `loose` ones, which do not. It lives in the region of the session that made it, unless it is
 * `global`.
 */
export class World {
  readonly things = new Map<string, { address: string; region: Value; value: ValueMap }>();
  /** The effects that took place, in order. */
  readonly calls: Call[] = [];
  readonly sessions: ValueMap[] = [];
  faultOf: (operation: Call['operation'], address: string) => Fault | undefined = () => undefined;
  /** Called as each effect starts, so that steps can be made to finish in any order. */
  pause: () => Promise<unknown> = () => Promise.resolve();
  /** Stands for a provider that changes its mind between plan and apply. */
  replacesEverything = false;
  /** The regions that do not answer, and those in which nothing becomes ready. */
  readonly down = new Set<Value>();
  readonly unready = new Set<Value>();
  #count = 0;

  readonly driver: Driver = {
    origin: { name: 'example.test/test/world', version: '1.0.0', digest: 'world' },
    readsBack: true,
    validate: async (_subject, inputs) => inputs,
    identify: ({ region }): ValueMap => (region === undefined ? {} : { region }),
    preview: (_subject, inputs) => ({ ...inputs, id: unknown }),
    brokenPromises: (_subject, promised, planned) => brokenPromises(promised, planned),
    open: async (settings) => {
      this.sessions.push(reveal(settings).value);
      return this.#session(reveal(settings).value['region'] ?? settings['account'] ?? null);
    },
    close: async () => {},
  };

  #session(region: Value): Session {
    const objectOf = (inputs: ValueMap, value: ValueMap): ResourceObject => ({
      inputs,
      value,
      memo: {},
      schemaVersion: 0,
    });
    const reach = (): void => {
      if (this.down.has(region)) throw failure('unreachable', 'It does not answer.');
    };
    const find = (id: Value | undefined): ValueMap | undefined => {
      reach();
      const thing = typeof id === 'string' ? this.things.get(id) : undefined;
      return thing && (thing.region === region || thing.value['global']) ? thing.value : undefined;
    };
    return {
      upgrade: async (_subject, stored) => stored,
      read: async (_subject, { inputs, value }) => {
        const found = find(value['id']);
        return found ? objectOf(inputs, found) : null;
      },
      lookUp: async (_subject, inputs) => objectOf(inputs, { ...inputs, id: 'looked-up' }),
      import: async (_subject, id) => objectOf({}, find(id) ?? {}),
      plan: async (_subject, { prior, inputs, ignoreChanges }) => {
        reach();
        const wanted = prior ? keepPrior(inputs, prior.value, ignoreChanges) : inputs;
        const isFixed =
          !this.replacesEverything &&
          sameValue(prior?.value['fixed'] ?? null, wanted['fixed'] ?? null);
        const object = objectOf(wanted, { ...wanted, id: prior?.value['id'] ?? unknown });
        return { object, replacePaths: prior && !isFixed ? [['fixed']] : [] };
      },
      awaitReady: async () => {
        reach();
        if (this.unready.has(region)) throw failure('not-ready', 'It is not ready.');
      },
      apply: async ({ address }, { prior, planned }): Promise<Applied> => {
        await this.pause();
        reach();
        const operation = !planned ? 'delete' : prior ? 'update' : 'create';
        const fault = this.faultOf(operation, address);
        const diagnostics = fault ? [error('injected', `The ${operation} failed.`)] : [];
        if (fault === 'refuse') return { object: prior, diagnostics };
        const id = (prior?.value['id'] ?? `id-${++this.#count}`) as string;
        if (prior && !find(id)) throw new Error(`${address} was looked for in the wrong place.`);
        const object = planned && objectOf(planned.object.inputs, { ...planned.object.value, id });
        if (object) this.things.set(id, { address, region, value: reveal(object.value).value });
        else this.things.delete(id);
        this.calls.push({ operation, address, id });
        if (fault === 'crash') throw new Error('The provider crashed.');
        return { object, diagnostics, tainted: fault === 'partial' && !prior };
      },
    };
  }
}
