import { failure, warning } from '../../model/diagnostic.js';
import type {
  Applied,
  ApplyRequest,
  Planned,
  ResourceObject,
  StepContext,
  Subject,
} from '../../model/driver.js';
import { sameValue } from '../../model/equality.js';
import type { Path } from '../../model/path.js';
import { conceal, isKnown, isNull } from '../../model/secret.js';
import type { SecretStore, StoredSecret } from '../../model/utility.js';
import { mapMembers, mapOf, unknown, type Value, type ValueMap } from '../../model/value.js';
import { mapAt, plainAt } from './fields.js';
import {
  materialIn,
  requireSecretNames,
  wishOf,
  type Content,
  type Derivation,
  type Source,
} from './holder-inputs.js';
import { lookUpSecrets, publish, withdraw, withIds } from './publication.js';
import { objectOf, type Proposal, type ResourceType } from './resource-type.js';
import {
  mayBorrow,
  settle,
  survey,
  type Material,
  type Settlement,
  type Wish,
} from './settlement.js';

/**
 * A resource whose material lives in state, with copies among the store's secrets. State has the
 * material before the store does, so nothing can come to use what a crash would lose.
 */
export class Holder implements ResourceType {
  readonly #content: Content;
  readonly #store: () => SecretStore;

  constructor(content: Content, store: () => SecretStore) {
    this.#content = content;
    this.#store = store;
  }

  validate(inputs: ValueMap): ValueMap {
    requireSecretNames(inputs);
    return this.#content.validate(inputs);
  }

  claim(inputs: ValueMap): string | undefined {
    return plainAt(inputs, 'shared') ? undefined : [...wishOf(inputs).names.values()].toSorted()[0];
  }

  async read(prior: ResourceObject): Promise<ResourceObject | null> {
    const material = materialIn(prior.value, this.#content);
    // A creation that was interrupted before its checkpoint has done nothing.
    if (!material || plainAt(prior.memo, 'ids') === null) return null;
    const wish = wishOf(prior.inputs, prior.memo);
    const secrets = survey(wish, material, await lookUpSecrets(this.#store(), wish));
    return { ...prior, value: { ...prior.value, secrets } };
  }

  async import(id: string): Promise<ResourceObject> {
    const source = await this.#content.locate(id);
    // Until an apply, it is not known whether the node would have its secrets deleted.
    const inputs = { secrets: 'names' in source ? source.names : {}, keep: true };
    const { material, found } = await this.#fetch(source);
    const secrets = mapOf(found.map(({ name }) => [name, 'owned']));
    const value = this.#valueOf({ inputs, material, prior: null, isPlan: false }, secrets);
    return objectOf(inputs, value, { ids: mapOf(found.map((it) => [it.name, it.id])) });
  }

  /** Only a secret that the node is known to have made becomes its own. */
  async adopt(inputs: ValueMap, properties: ValueMap): Promise<ResourceObject> {
    const wish = wishOf(inputs);
    const traced = this.#content.trace?.(properties);
    if (!traced && wish.names.size === 0) {
      throw failure(
        'no-import-id',
        'Cloudify has kept this key neither as a secret nor as a runtime property.',
        {
          hint: 'Copy the private key here, and pass --id ADDRESS=file:PATH.',
        },
      );
    }
    const { material } = await this.#fetch(traced ?? { names: mapOf(wish.names) });
    const find = await lookUpSecrets(this.#store(), wish);
    const isMaker = wish.ifExists === 'refuse' || plainAt(properties, 'secrets_key_owner') === true;
    const own = [...wish.names].flatMap(([field, name]) => {
      const held = find(name);
      return isMaker && held && held.text === material[field] ? [[name, held.id] as const] : [];
    });
    const ids = mapOf(own);
    const secrets = survey({ ...wish, ids }, material, find);
    const value = this.#valueOf({ inputs, material, prior: null, isPlan: false }, secrets);
    return objectOf(inputs, value, { ids });
  }

  /** The material, with the stored secrets that have it. */
  async #fetch(
    source: Source,
  ): Promise<{ material: Material; found: (StoredSecret & { name: string })[] }> {
    if ('material' in source) return { material: source.material, found: [] };
    const find = await lookUpSecrets(this.#store(), wishOf({ secrets: source.names }));
    const found = Object.entries(source.names).map(([field, name]) => {
      const held = find(name);
      if (held) return { field, name, ...held };
      throw failure('missing-secret', `The store has no secret "${name}".`, {
        hint: 'Bring it in with "topoplan secrets import" or "topoplan secrets set".',
      });
    });
    const stored = mapOf(found.map(({ field, text }) => [field, text]));
    return { material: this.#content.complete?.(stored) ?? stored, found };
  }

  async plan(subject: Subject, proposal: Proposal): Promise<Planned> {
    const { prior, inputs } = proposal;
    const wish = wishOf(inputs, prior?.memo);
    this.#warnOfVariables(subject, wish);
    const { material, standings } = await this.#foresee(proposal, wish);
    const value = this.#valueOf({ inputs, material, prior, isPlan: true }, standings ?? unknown);
    const isBorrowed =
      mayBorrow(wish.ifExists) && Object.values(standings ?? {}).includes('borrowed');
    const replacePaths = prior && !isBorrowed ? this.#changedRecipe(prior.value, inputs) : [];
    return { object: objectOf(inputs, value, prior?.memo), replacePaths };
  }

  async apply({ prior, planned }: ApplyRequest, context: StepContext): Promise<Applied> {
    if (!planned) {
      if (prior) await withdraw(this.#store(), prior);
      return { object: null, diagnostics: [] };
    }
    const { inputs } = planned.object;
    const promised = materialIn(planned.object.value, this.#content);
    const own = promised ?? this.#own(prior, inputs) ?? (await this.#content.generate?.(inputs));
    if (!own) throw new Error('A secret was applied without its value.');
    const wish = withIds(wishOf(inputs, prior?.memo));
    const objectWith = ({ material, standings }: Settlement, ids: ValueMap): ResourceObject =>
      objectOf(inputs, this.#valueOf({ inputs, material, prior, isPlan: false }, standings), {
        ids,
      });

    const standings = survey(wish, own, () => undefined);
    const unpublished = objectWith({ material: own, standings }, wish.ids);
    if (Object.keys(wish.ids).length === 0) return { object: unpublished, diagnostics: [] };
    await context.checkpoint(unpublished);
    const keepsOld = plainAt(inputs, 'keep') === true;
    const settled = await publish(this.#store(), { wish, own, isPromised: !!promised, keepsOld });
    const ids = mapOf(
      Object.entries(wish.ids).filter(([it]) => Object.hasOwn(settled.standings, it)),
    );
    return { object: objectWith(settled, ids), diagnostics: [] };
  }

  /** It leaves open whatever another step, or another deployment, may yet decide. */
  async #foresee({ prior, inputs, isVacated }: Proposal, wish: Wish): Promise<Partial<Settlement>> {
    const own = this.#own(prior, inputs);
    const borrows = mayBorrow(wish.ifExists);
    const isContested = isVacated || (!prior && plainAt(inputs, 'shared') === true);
    if (isContested || !isKnown(mapAt(inputs, 'secrets'))) return borrows ? {} : { material: own };
    const find = await lookUpSecrets(this.#store(), wish);
    const settled = settle(wish, own, find);
    const isRace = borrows && [...wish.names.values()].some((name) => !find(name));
    return isRace ? { material: settled.material } : settled;
  }

  #own(prior: ResourceObject | null, inputs: ValueMap): Settlement['material'] {
    return materialIn(this.#content.generate ? (prior?.value ?? {}) : inputs, this.#content);
  }

  /** An import has no recipe, and takes on the blueprint's. One that is unknown may be the same. */
  #changedRecipe(prior: ValueMap, inputs: ValueMap): Path[] {
    return this.#content.recipe.flatMap((name) => {
      const [was, is] = [plainAt(prior, name), plainAt(inputs, name)];
      return isNull(was) || !isKnown(is) || sameValue(was, is) ? [] : [[name]];
    });
  }

  #valueOf(from: Derivation, secrets: Value): ValueMap {
    const { fields, recipe } = this.#content;
    const material = mapMembers(fields, (isSecret, field) => {
      const text = from.material?.[field] ?? unknown;
      return isSecret ? conceal(text) : text;
    });
    return {
      ...mapOf(recipe.map((name) => [name, from.inputs[name] ?? null])),
      ...material,
      ...this.#content.derive?.(from),
      secrets,
    };
  }

  #warnOfVariables({ warn }: Subject, { names, ifExists }: Wish): void {
    for (const name of mayBorrow(ifExists) ? [] : names.values()) {
      const variable = this.#store().variable(name);
      if (!variable) continue;
      const message = `${variable.name} is not used: get_secret reads what this node writes.`;
      warn(warning('overridden-secret', message));
    }
  }
}
