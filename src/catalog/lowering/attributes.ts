import { failure } from '../../model/diagnostic.js';
import { fold, placed } from '../../model/evaluation.js';
import {
  Call,
  isConstant,
  mapOperands,
  partOf,
  Reference,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { clusterAttribute, describeCluster } from '../../model/fleet.js';
import { formatPath, type Path } from '../../model/path.js';
import { runtimeProperties } from '../../model/script-program.js';
import { suggest } from '../../model/suggestion.js';
import type { Instance } from '../../model/topology.js';
import { mapMembers, mapOf, meaningOf, member } from '../../model/value.js';
import { typeAt } from '../../model/value-type.js';
import { bodiesOf, layoutOf, type Layout, type Layouts, type Part } from './layout.js';
import { WrittenSecrets, type Writer } from './written-secrets.js';

/** How one reader sees other instances. */
export interface View {
  /** Whether it reads at the moment of a step, when any resource may be missing. */
  readonly isLate: boolean;
  /** Whether it sees what relationships' scripts write on this resource. */
  seesAmendments(address: string): boolean;
  /** Whether it cannot wait for this resource. An attribute from there stays an `attribute` call. */
  isOutOfReach?(address: string): boolean;
  /** Whether state is to keep what it reads from this resource, and not the reference. */
  pins?(address: string): boolean;
}

export const lateView: View = { isLate: true, seesAmendments: () => true };

/** Many resources share a connection, so it cannot wait for each one's choice of writers. */
export const unamendedView: View = { isLate: false, seesAmendments: () => false };

/**
 * Turns each `get_attribute`, and each `get_secret` of what a node writes, into references to the
 * resources that can answer it.
 */
export function resolveAttributes(map: ExpressionMap, layouts: Layouts, view: View): ExpressionMap {
  const resolver = new AttributeResolver(layouts, view, writtenSecretsOf(layouts));
  return mapMembers(map, (expression) => resolver.resolve(expression));
}

const writtenSecrets = new WeakMap<Layouts, WrittenSecrets>();

export function writtenSecretsOf(layouts: Layouts): WrittenSecrets {
  const found =
    writtenSecrets.get(layouts) ??
    new WrittenSecrets(layouts, (name) =>
      new AttributeResolver(layouts, unamendedView).resolve(name),
    );
  writtenSecrets.set(layouts, found);
  return found;
}

/** All the runtime properties of an instance, as `ctx` shows them. They are still to be resolved. */
export function allAttributes(layout: Layout, pinsBody: boolean): Expression {
  const { before, body, mapped, scripts } = layout;
  // A stop script still needs the attributes of a resource that has vanished.
  const read = (part: Part | undefined, path: Path): Expression => {
    const live = part ? new Reference(part.key, path, 'optional') : null;
    return pinsBody ? new Call('coalesce', [live, new Call('pin', [live])]) : live;
  };
  const sources = [
    before && new Reference(before.key, [runtimeProperties], 'optional'),
    body && read(body, []),
    mapped &&
      mapMembers(mapOf(mapped.attributes), (attribute) =>
        attribute((index, path) => read(mapped.parts[index], path), []),
      ),
    scripts && new Reference(scripts.key, [runtimeProperties], 'amended'),
  ];
  const maps = sources.flatMap((source) => (source ? [new Call('coalesce', [source, {}])] : []));
  return new Call('merge', maps);
}

/** Where state has a property whose changes are ignored, so that the blueprint's may not be true. */
export function keptProperty(layout: Layout, name: string): Reference | undefined {
  const { instance, scripts } = layout;
  const isIgnored = instance.lifecycle.ignoreChanges.some(([first = name]) => first === name);
  return isIgnored && scripts && bodiesOf(layout).length === 0
    ? new Reference(scripts.key, ['properties', name], 'optional')
    : undefined;
}

class AttributeResolver {
  readonly #layouts: Layouts;
  readonly #view: View;
  readonly #secrets: WrittenSecrets | undefined;
  /** The properties being followed, one of which may fall back on itself. */
  readonly #trail = new Set<string>();

  constructor(layouts: Layouts, view: View, secrets?: WrittenSecrets) {
    this.#layouts = layouts;
    this.#view = view;
    this.#secrets = secrets;
  }

  resolve(expression: Expression): Expression {
    if (this.#secrets && expression instanceof Call && expression.name === 'get_secret') {
      return this.#secret(expression, this.#secrets);
    }
    const resolved = mapOperands(expression, (operand) => this.resolve(operand));
    if (resolved instanceof Call && resolved.name === 'own_attribute') {
      // An attribute without what others' relationships write, so that no reader waits for them.
      const view = { ...this.#view, seesAmendments: () => false };
      return new AttributeResolver(this.#layouts, view, this.#secrets).#attribute(resolved);
    }
    const isAttribute = resolved instanceof Call && resolved.name === 'attribute';
    return isAttribute ? this.#attribute(resolved) : resolved;
  }

  #secret(call: Call, secrets: WrittenSecrets): Expression {
    const [writer] = secrets.writersOf(call.args[0] ?? null);
    const [name = null, ...steps] = call.args.map((argument) => this.resolve(argument));
    if (!writer) return new Call(call.name, [secrets.guarded(name, call), ...steps], call.locate);
    const text = this.#written(writer, call);
    if (steps.length === 0) return text;
    const content = new Call('secret_json', [text, name], call.locate);
    return partOf(this.#view.isLate ? 'lookup' : 'select', content, steps, call.locate);
  }

  #written({ part, secret }: Writer, { locate }: Call): Expression {
    if (this.#view.isOutOfReach?.(part.key))
      return new Call('attribute', [part.key, ...secret.path]);
    const reference = new Reference(part.key, secret.path, 'optional', locate);
    return new Call('conceal', [this.#pinned(reference)]);
  }

  #attribute(call: Call): Expression {
    const [target, ...steps] = call.args;
    // A NodeInstanceProxy reads all that an instance has.
    if (typeof target === 'string' && steps.length === 0) {
      return this.resolve(allAttributes(layoutOf(this.#layouts, target), false));
    }
    const { path, rest } = splitSteps(steps);
    const [name] = path;
    if (typeof target !== 'string' || name === undefined) {
      throw failure(
        'dynamic-attribute',
        "An attribute's name must be known before apply.",
        call.locate?.(),
      );
    }
    const layout = layoutOf(this.#layouts, target);
    const { instance, before, body, mapped, scripts } = layout;
    if (name === 'node_instance_id') return instance.id;
    if (name === 'node_instance_index') return instance.index;
    if (name === clusterAttribute) return clusterPart(instance, steps.slice(1), call);
    const attribute = mapped?.attributes.get(String(name));
    if (mapped && attribute) {
      let isOutOfReach = false;
      const found = placed(call, () =>
        attribute((index, inner) => {
          const key = mapped.parts[index]?.key ?? '';
          isOutOfReach ||= this.#view.isOutOfReach?.(key) ?? false;
          return this.#pinned(new Reference(key, inner, 'optional', call.locate));
        }, path.slice(1)),
      );
      if (isOutOfReach) return new Call('attribute', [instance.id, ...steps]);
      const key = `${target} attribute ${formatPath(path)}`;
      if (this.#trail.has(key)) {
        const message = `The attribute ${formatPath(path)} of "${target}" is made from itself.`;
        throw failure('reference-cycle', message, call.locate?.());
      }
      return partOf('lookup', this.#following(key, found), rest, call.locate);
    }

    const isProviders = body?.shape.fields?.has(String(name)) === true;
    const holders = [scripts, before].filter((part) => part !== undefined);
    if (body && (isProviders || holders.length === 0)) requirePath(body, path, call);
    const sources: readonly Part[] = body && isProviders ? [body] : holders;
    if (sources.some(({ key }) => this.#view.isOutOfReach?.(key))) {
      return new Call('attribute', [instance.id, ...steps]);
    }
    if (body && isProviders) {
      const reading = this.#view.isLate ? 'optional' : 'required';
      return partOf(
        'select',
        this.#pinned(new Reference(body.key, path, reading, call.locate)),
        rest,
        call.locate,
      );
    }

    const candidates = holders.map(({ key }) => {
      const reading = this.#view.seesAmendments(key) ? 'amended' : 'optional';
      const reference = new Reference(key, [runtimeProperties, ...path], reading, call.locate);
      return partOf('lookup', this.#pinned(reference), rest, call.locate);
    });
    // A host's login is looked for in several places, most of which are empty.
    const isDemanded = call.name !== 'own_attribute';
    const isUnmapped =
      isDemanded && mapped?.isComplete && !Object.hasOwn(instance.properties, name);
    if (isUnmapped && holders.length === 0) {
      const known = [...mapped.attributes.keys()];
      const type = instance.hierarchy.findLast((it) => it.startsWith('cloudify.'));
      throw failure('unsupported-attribute', `The attribute ${name} of ${type} has no mapping.`, {
        ...call.locate?.(),
        hint: suggest(String(name), known) ?? `It has ${known.join(', ')}.`,
      });
    }
    if (!body && !isUnmapped) {
      const declared = this.#property(layout, String(name));
      const kept = keptProperty(layout, String(name));
      const property = kept ? new Call('coalesce', [this.#pinned(kept), declared]) : declared;
      const fallback = partOf('lookup', property, [...path.slice(1), ...rest]);
      return candidates.length === 0 ? fallback : new Call('coalesce', [...candidates, fallback]);
    }
    const found = new Call('coalesce', candidates);
    const message = `${body?.key ?? target} has no attribute "${name}", and its scripts have not set one.`;
    return this.#view.isLate ? found : new Call('required', [found, message], call.locate);
  }

  #pinned(reference: Reference): Expression {
    return this.#view.pins?.(reference.address) ? new Call('pin', [reference]) : reference;
  }

  #property({ instance }: Layout, name: string): Expression {
    const key = `${instance.id} ${name}`;
    if (this.#trail.has(key)) return null;
    return this.#following(key, member(instance.properties, name) ?? null);
  }

  #following(key: string, expression: Expression): Expression {
    this.#trail.add(key);
    const resolved = this.resolve(expression);
    this.#trail.delete(key);
    return resolved;
  }
}

function clusterPart(
  { cluster }: Instance,
  steps: readonly Expression[],
  { locate }: Call,
): Expression {
  if (!cluster) return null;
  const kubeconfig = cluster.kubeconfig ?? cluster.usualKubeconfig ?? null;
  return partOf('select', { ...describeCluster(cluster), kubeconfig }, steps, locate);
}

/** The steps that are known now, and those from the first that is not. */
function splitSteps(steps: readonly Expression[]): { path: Path; rest: readonly Expression[] } {
  const path: (string | number)[] = [];
  for (const step of steps.map((each) => fold(each))) {
    const meaning = isConstant(step) ? meaningOf(step) : undefined;
    if (typeof meaning !== 'string' && typeof meaning !== 'number') break;
    path.push(meaning);
  }
  return { path, rest: steps.slice(path.length) };
}

/** Cloudify's null for a missing attribute would turn a misspelling into a wrong plan. */
function requirePath(
  { address, shape }: NonNullable<Layout['body']>,
  path: Path,
  call: Call,
): void {
  const wrong = path.findIndex((_, index) => !typeAt(shape.type, path.slice(0, index + 1)));
  if (wrong < 0) return;
  const parent = typeAt(shape.type, path.slice(0, wrong));
  const kind = typeof parent === 'object' ? parent : undefined;
  const listHint = `${formatPath(path.slice(0, wrong))} is a list, so an index comes next.`;
  const hint =
    kind?.[0] === 'object' ? suggest(String(path[wrong]), Object.keys(kind[1])) : kind && listHint;
  const message = `${address.type} has no attribute ${formatPath(path.slice(0, wrong + 1))}.`;
  throw failure('unknown-attribute', message, { ...call.locate?.(), hint });
}
