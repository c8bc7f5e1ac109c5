import { compositionKindOf } from '../../catalog/composition/kinds.js';
import type { Linker } from '../../catalog/composition/linker.js';
import { refusalsOf } from '../../catalog/composition/refusals.js';
import { flagOf, settingAt, type Setting } from '../../catalog/composition/settings.js';
import { formatInstance } from '../../model/address.js';
import { failure, TopoplanError, warning } from '../../model/diagnostic.js';
import { limitExceeded, limits } from '../../model/limits.js';
import { membersOf } from '../../model/members.js';
import { unknown, Unknown } from '../../model/value.js';
import { BlueprintChoice, requireNoCycle } from './blueprint-choice.js';
import { bindChild } from './child-binding.js';
import { DeploymentIds, identityOf } from './identities.js';
import type { Composing, Delegate, Identity, Unit } from './units.js';

/** Puts a stage off until more of the plan is known. */
class NotYet extends Error {}

/**
 * Expands Components, and those inside them. One may need what another gives, so each stage is
 * tried when it is asked for, and again until none gets further. The final try reports why not.
 */
export class Expansion {
  readonly units: Unit[] = [];
  /** By the canonical text of the instance. */
  readonly delegates = new Map<string, Delegate>();
  readonly #composing: Composing;
  readonly #linkerFor: (isFinal: boolean) => Linker;
  readonly #ids: DeploymentIds;
  readonly #byId = new Map<string, Delegate>();
  readonly #choice: BlueprintChoice;
  readonly #unnamed: Delegate[] = [];
  #instances = 0;

  constructor(composing: Composing, root: Unit, linkerFor: (isFinal: boolean) => Linker) {
    this.#composing = composing;
    this.#linkerFor = linkerFor;
    this.#ids = new DeploymentIds(composing, root.id);
    this.#choice = new BlueprintChoice(composing.blueprints);
    this.#add(root);
  }

  async run(): Promise<void> {
    const waiting = (): Delegate[] => [...this.delegates.values()].filter((it) => !it.inside);
    for (let round = waiting(); round.length > 0; round = waiting()) {
      await this.#nameAll();
      for (const delegate of round) await this.inside(delegate, false);
      if (round.some(({ inside }) => inside)) continue;
      for (const delegate of round) await this.inside(delegate, true);
    }
  }

  /** The Component that makes the deployment of this id. */
  async maker(id: string): Promise<Delegate | undefined> {
    if (!this.#byId.has(id)) await this.#nameAll();
    return this.#byId.get(id);
  }

  async identity(delegate: Delegate, isFinal: boolean): Promise<Delegate['identity']> {
    delegate.identity ??= await this.#stage(delegate, isFinal, () => this.#name(delegate, isFinal));
    return delegate.identity;
  }

  /** An unknown also for a node that has no inside. */
  async inside(delegate: Delegate, isFinal: boolean): Promise<Delegate['inside']> {
    const identity = await this.identity(delegate, isFinal);
    if (!identity) return undefined;
    delegate.inside ??= await this.#stage(delegate, isFinal, async () => {
      const unit = await this.#expand(delegate, identity, isFinal);
      if (!(unit instanceof Unknown)) this.#add(unit);
      return unit;
    });
    return delegate.inside;
  }

  #add(unit: Unit): void {
    const { instances } = unit.topology;
    if ((this.#instances += instances.length) > limits.instances) {
      throw limitExceeded(limits.instances, 'instances', unit.component?.instance.locate);
    }
    this.units.push(unit);
    for (const instance of instances) {
      const kind = compositionKindOf(instance.hierarchy);
      if (!kind) continue;
      const delegate = { instance, kind, unit, isBusy: false, concealed: [] };
      this.delegates.set(formatInstance(instance.address), delegate);
      this.#unnamed.push(delegate);
    }
  }

  async #nameAll(): Promise<void> {
    for (let next; (next = this.#unnamed.shift());) await this.identity(next, false);
  }

  async #stage<T>(
    delegate: Delegate,
    isFinal: boolean,
    work: () => Promise<T>,
  ): Promise<T | Unknown | undefined> {
    if (delegate.isBusy && !isFinal) return undefined;
    if (delegate.isBusy) {
      const message = 'What this Component deploys depends on the Component itself.';
      throw failure('reference-cycle', message, delegate.instance.locate());
    }
    delegate.isBusy = true;
    try {
      return await work();
    } catch (thrown) {
      if (thrown instanceof NotYet) return undefined;
      if (!(thrown instanceof TopoplanError)) throw thrown;
      const place = delegate.instance.locate(['properties', 'resource_config']);
      this.#composing.problems.push(...thrown.diagnostics.map((it) => ({ ...place, ...it })));
      return unknown;
    } finally {
      delegate.isBusy = false;
    }
  }

  async #read({ instance, kind }: Delegate, isFinal: boolean, path: string[]): Promise<Setting> {
    const setting = settingAt(instance, kind, ...path);
    return { ...setting, expression: await this.#linkerFor(isFinal).link(setting.expression) };
  }

  async #name(delegate: Delegate, isFinal: boolean): Promise<Identity | Unknown> {
    const read = async (...path: string[]): Promise<Setting> => {
      const setting = await this.#read(delegate, isFinal, ['resource_config', ...path]);
      if (!isFinal && this.#linkerFor(false).isNeededBy(setting.expression)) throw new NotYet();
      return setting;
    };
    const found = await identityOf(delegate, read);
    if (found instanceof Unknown) return found;
    const hasSuffix = found.isOwn && flagOf(await read('deployment', 'auto_inc_suffix')) === true;
    this.#composing.problems.push(...refusalsOf(delegate.instance, delegate.kind, found.isOwn));
    const id = found.isOwn ? await this.#ids.take(delegate, found.id, hasSuffix) : found.id;
    const identity = { ...found, id };
    if (found.isOwn) this.#byId.set(id, delegate);
    this.#choice.note(delegate, identity);
    return identity;
  }

  async #expand(
    delegate: Delegate,
    identity: Identity | Unknown,
    isFinal: boolean,
  ): Promise<Unit | Unknown> {
    if (identity instanceof Unknown || !identity.isOwn) return unknown;
    const main = await this.#choice.mainFileOf(delegate, identity);
    if (main === undefined) throw isFinal ? this.#choice.missing(identity) : new NotYet();
    if (main instanceof Unknown) {
      const message = "A Component's blueprint depends on a value that is not given.";
      this.#composing.problems.push(
        warning('missing-archive', message, delegate.instance.locate(['properties'])),
      );
      return main;
    }
    requireNoCycle(delegate, main);
    const parsed = await this.#composing.blueprints.parse(main);
    // What these cannot tell yet is put in later, where it is used.
    const read = (...path: string[]): Promise<Setting> => this.#read(delegate, false, path);
    const inputs = await read('resource_config', 'deployment', 'inputs');
    return bindChild(this.#composing, delegate, identity, parsed, {
      inputs: isFinal ? await this.#withKeys(inputs) : this.#keyed(inputs),
      labels: await read('resource_config', 'deployment', 'labels'),
      secrets: await read('secrets'),
    });
  }

  #keyed(inputs: Setting): Setting {
    if (!membersOf(inputs.expression) && this.#linkerFor(false).isNeededBy(inputs.expression)) {
      throw new NotYet();
    }
    return inputs;
  }

  async #withKeys(inputs: Setting): Promise<Setting> {
    if (membersOf(inputs.expression)) return inputs;
    return { ...inputs, expression: await this.#linkerFor(true).link(inputs.expression) };
  }
}
