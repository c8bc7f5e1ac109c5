import type { SavedPlan } from '../formats/saved-plan.js';
import { deposedKey, isListed, planJson } from '../formats/terraform-plan.js';
import { formatAddress, type ResourceAddress } from '../model/address.js';
import { TopoplanError } from '../model/diagnostic.js';
import type { Driver } from '../model/driver.js';
import { evaluate } from '../model/evaluation.js';
import type { Reference } from '../model/expression.js';
import { valueAt } from '../model/path.js';
import { formatJson } from '../model/json.js';
import type { Change } from '../model/plan.js';
import { providerSourceOf, type Desired } from '../model/resource.js';
import type { Shapes } from '../model/shape.js';
import type { Survey, SurveyedProvider, SurveyedResource } from '../model/survey.js';
import { mapMembers, unknown, type Value } from '../model/value.js';
import { writtenIn } from './written.js';

/** What a plan was made from. */
export interface Background {
  readonly desired: Desired;
  /** By provider source. */
  readonly shapes: ReadonlyMap<string, Shapes>;
  /** The inputs that were not given. */
  readonly defaulted: ReadonlySet<string>;
  readonly drivers: ReadonlyMap<string, Driver>;
  readonly secret: (name: string) => string | undefined;
}

/** Turns changes into what analyzers see. A change that has not changed gives the same objects. */
export class Surveyor {
  readonly background: Background;
  readonly #known = new WeakMap<object, { change: Change; resource: SurveyedResource }>();

  constructor(background: Background) {
    this.background = background;
  }

  /** The resource, and then the objects that it holds. */
  resourcesOf(change: Change): SurveyedResource[] {
    if (!isListed(change)) return [];
    const { action, prior, planned, children } = change;
    const known = planned && this.#known.get(planned);
    const isSame =
      known && known.change.action === action && known.change.prior?.value === prior?.value;
    const resource = isSame ? known.resource : this.#resourceOf(change);
    if (planned) this.#known.set(planned, { change, resource });
    const written = writtenIn({}, () => resource.locate([]), new Set());
    return [
      resource,
      ...children.map(({ address, action: fate, before, after, provider }) => ({
        ...this.#identify(address, { driver: provider ?? change.driver }),
        action: fate,
        before,
        after,
        ...written,
      })),
    ];
  }

  #resourceOf(change: Change): SurveyedResource {
    const { address, driver, action, prior, planned } = change;
    const { desired, shapes, defaulted } = this.background;
    const identity = this.#identify(address, change);
    const declared = desired.resources.get(identity.address);
    return {
      ...identity,
      ...(prior?.deposed && { address: `${identity.address} (deposed ${deposedKey(prior.key)})` }),
      action,
      before: prior?.value ?? null,
      after: planned?.value ?? null,
      shape: () => shapes.get(providerSourceOf(driver) ?? '')?.find(address.mode, address.type),
      ...writtenIn(declared?.inputs ?? {}, declared?.locate, defaulted),
    };
  }

  #identify(address: ResourceAddress, { driver }: Pick<Change, 'driver'>) {
    const { mode, type, instance } = address;
    const provider = this.background.drivers.get(driver)?.origin.name ?? driver;
    return { address: formatAddress(address), mode, type, name: instance.node, provider };
  }
}

/** One of our own plans, which learns its values as it is applied. */
export class PlanSurvey implements Survey {
  readonly format = 'terraform-plan';
  readonly isDestroy: boolean;
  readonly resources = new Map<string, SurveyedResource>();
  readonly #saved: SavedPlan;
  readonly #surveyor: Surveyor;
  readonly #updated = new Map<string, Change>();
  /** What each resource will be, with the look-ups that the survey does not list. */
  readonly #values = new Map<string, Value>();
  #providers: SurveyedProvider[] | undefined;

  constructor(saved: SavedPlan, surveyor: Surveyor) {
    this.#saved = saved;
    this.#surveyor = surveyor;
    this.isDestroy = saved.plan.goal === 'destroy';
    for (const change of saved.plan.changes) {
      if (change.planned) this.#values.set(formatAddress(change.address), change.planned.value);
      for (const it of surveyor.resourcesOf(change)) this.resources.set(it.address, it);
    }
  }

  /** Takes a change of which more is known, and gives its resources. */
  update(change: Change): SurveyedResource[] {
    const resources = this.#surveyor.resourcesOf(change);
    if (change.planned) this.#values.set(formatAddress(change.address), change.planned.value);
    this.#providers = undefined;
    this.#updated.set(formatAddress(change.address), change);
    for (const it of resources) this.resources.set(it.address, it);
    return resources;
  }

  providers(): readonly SurveyedProvider[] {
    const { desired, defaulted, secret } = this.#surveyor.background;
    const read = ({ address, path }: Reference): Value =>
      valueAt(this.#values.get(address) ?? unknown, path) ?? null;
    const scope = { read, secret };
    this.#providers ??= (this.isDestroy ? [] : desired.connections)
      .filter(({ settings }) => Object.keys(settings).length > 0)
      .map(({ driver, name, settings, locate }) => ({
        address: ['provider', driver.split('/').at(-1), name].filter(Boolean).join('.'),
        settings: mapMembers(settings, (setting) => orUnknown(() => evaluate(setting, scope))),
        ...writtenIn(settings, locate, defaulted),
      }));
    return this.#providers;
  }

  json(): string {
    const { plan } = this.#saved;
    const changes = plan.changes.map(
      (it) => (it.planned && this.#updated.get(formatAddress(it.address))) ?? it,
    );
    return formatJson(planJson({ ...this.#saved, plan: { ...plan, changes } }, true));
  }
}

/** A setting that cannot be worked out is reported by the resources that need it. */
function orUnknown(compute: () => Value): Value {
  try {
    return compute();
  } catch (thrown) {
    if (thrown instanceof TopoplanError) return unknown;
    throw thrown;
  }
}
