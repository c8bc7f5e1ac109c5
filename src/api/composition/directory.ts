import { attributeNames } from '../../catalog/composition/kinds.js';
import { Linker, type Deployments, type Part } from '../../catalog/composition/linker.js';
import { flagOf, mapAt, settingAt, textOf } from '../../catalog/composition/settings.js';
import { formatInstance } from '../../model/address.js';
import type { Section } from '../../model/composition.js';
import { failure } from '../../model/diagnostic.js';
import { Call, isExpressionMap, partOf, type Expression } from '../../model/expression.js';
import { childAt, type Path } from '../../model/path.js';
import { suggest } from '../../model/suggestion.js';
import { isList, mapOf, unknown, Unknown } from '../../model/value.js';
import { Expansion } from './expansion.js';
import type { Composing, Delegate, Identity, Unit } from './units.js';

/** Finds a deployment by its id: in this plan first, and then in the store. */
export class Directory implements Deployments {
  readonly expansion: Expansion;
  readonly linker: Linker;
  /** The stored deployment that each one that is read belongs to. */
  readonly uses = new Map<string, string>();
  readonly #composing: Composing;
  readonly #root: Unit;

  constructor(composing: Composing, root: Unit) {
    this.#composing = composing;
    this.#root = root;
    const early = new Linker(this, composing.isStrict);
    this.linker = new Linker(this, composing.isStrict, composing.problems);
    this.expansion = new Expansion(composing, root, (isFinal) => (isFinal ? this.linker : early));
  }

  gives(instance: string, attribute: string): boolean {
    const delegate = this.expansion.delegates.get(instance);
    return delegate !== undefined && attributeNames[delegate.kind].includes(attribute);
  }

  capability(id: string, name: string, isFinal: boolean): Promise<Expression | undefined> {
    return this.read(id, ['capabilities', name], isFinal);
  }

  async consumers(id: string): Promise<readonly string[] | undefined> {
    const answer = await this.#composing.ask?.({ deployment: id, path: ['consumers'] });
    return isList(answer?.value) ? answer.value.filter((it) => typeof it === 'string') : undefined;
  }

  async attribute(instance: string, path: Path, isFinal: boolean): Promise<Part | undefined> {
    const delegate = this.expansion.delegates.get(instance);
    const identity = delegate && (await this.expansion.identity(delegate, isFinal));
    if (!delegate || !identity) return undefined;
    if (identity instanceof Unknown) return { expression: unknown, used: path.length };
    const { id } = identity;
    const [name, key] = path;
    if (name === 'deployment' && key === 'id') return { expression: id, used: 2 };
    if (name === 'capabilities' && key !== undefined) {
      const expression = await this.capability(id, String(key), isFinal);
      return expression === undefined ? undefined : { expression, used: 2 };
    }
    const expression = await this.#whole(delegate, identity, String(name), isFinal);
    return expression === undefined ? undefined : { expression, used: 1 };
  }

  /** Takes a path as a `Question` has it. */
  async read(id: string, path: Path, isFinal: boolean): Promise<Expression | undefined> {
    const maker = id === this.#root.id ? undefined : await this.expansion.maker(id);
    const unit = maker ? await this.expansion.inside(maker, isFinal) : undefined;
    if (maker && (unit === undefined || unit instanceof Unknown)) return unit;
    const own = id === this.#root.id ? this.#root : unit;
    if (own && !(own instanceof Unknown)) return readUnit(own, path);

    const { ask, isStrict } = this.#composing;
    const answer = await ask?.({ deployment: id, path });
    if (answer) this.uses.set(id, answer.owner);
    if (answer?.value !== undefined) return answer.value;
    if (!isStrict) return unknown;
    if (!isFinal) return undefined;
    if (!answer) {
      throw failure('missing-deployment', `The store has no deployment "${id}".`, {
        hint: `Apply it first, with "-d ${id}" and the same state as this one.`,
      });
    }
    throw nothingAt(id, path, (await ask?.({ deployment: id, path: path.slice(0, 1) }))?.value);
  }

  async #whole(
    delegate: Delegate,
    { id, blueprintId }: Identity,
    name: string,
    isFinal: boolean,
  ): Promise<Expression | undefined> {
    if (name === 'blueprint') {
      const at = (key: string): Expression =>
        settingAt(delegate.instance, delegate.kind, 'resource_config', 'blueprint', key).expression;
      return {
        id: blueprintId,
        blueprint_archive: at('blueprint_archive'),
        application_file_name: at('main_file_name'),
      };
    }
    if (name === 'capabilities') return this.read(id, [name], isFinal);
    if (name === 'NodeInstanceProxy') return this.#instances(delegate, id, isFinal);
    if (delegate.kind !== 'proxy') return { id };
    const outputs = await this.#outputs(delegate, id, isFinal);
    return outputs === undefined ? undefined : { id, outputs };
  }

  /** A proxy has all outputs, or those that it lists, each under the name that it gives. */
  async #outputs(
    delegate: Delegate,
    id: string,
    isFinal: boolean,
  ): Promise<Expression | undefined> {
    const at = (...path: string[]) =>
      settingAt(delegate.instance, delegate.kind, 'resource_config', 'deployment', ...path);
    const listed = mapAt(at('outputs'));
    if (listed instanceof Unknown) return listed;
    if (Object.keys(listed).length === 0) {
      const isOff = at('all_outputs').expression !== null && flagOf(at('all_outputs')) === false;
      return isOff ? {} : this.read(id, ['outputs'], isFinal);
    }
    const entries: [string, Expression][] = [];
    for (const name of Object.keys(listed)) {
      const [alias, value] = [
        textOf(at('outputs', name)),
        await this.read(id, ['outputs', name], isFinal),
      ];
      if (value === undefined || alias instanceof Unknown) return isFinal ? unknown : undefined;
      entries.push([alias, value]);
    }
    return mapOf(entries);
  }

  async #instances(
    delegate: Delegate,
    id: string,
    isFinal: boolean,
  ): Promise<Expression | undefined> {
    const at = (...path: string[]) =>
      textOf(
        settingAt(delegate.instance, delegate.kind, 'resource_config', 'node_instance', ...path),
      );
    const [node, only] = [at('node', 'id'), at('id')];
    if (node instanceof Unknown || only instanceof Unknown) return unknown;
    const all = await this.read(id, ['instances', node], isFinal);
    if (only === '' || !isExpressionMap(all)) return all;
    if (Object.hasOwn(all, only)) return mapOf([[only, partOf('select', all, [only])]]);
    throw nothingAt(id, ['instance', only], all);
  }
}

function readUnit({ id, topology }: Unit, path: Path): Expression {
  const [section, name] = path;
  if (section === undefined) return null;
  if (section === 'instances') {
    const found = topology.instances.filter(({ address }) => !name || address.node === name);
    if (found.length === 0) throw nothingAt(id, path, undefined);
    return mapOf(found.map((it) => [it.id, new Call('attribute', [formatInstance(it.address)])]));
  }
  const kind = (section as Section) === 'outputs' ? 'output' : 'capability';
  const all = mapOf(
    topology.outputs.filter((it) => it.kind === kind).map((it) => [it.name, it.value]),
  );
  const found = name === undefined ? all : childAt<Expression>(all, name);
  if (found === undefined) throw nothingAt(id, path, all);
  return found;
}

const nouns: Readonly<Record<string, string>> = {
  capabilities: 'capability',
  outputs: 'output',
  instances: 'instance of a node',
};

function nothingAt(id: string, [section = '', name]: Path, all: Expression | undefined): Error {
  const names = isExpressionMap(all) && section !== 'instances' ? Object.keys(all) : [];
  const message = `The deployment "${id}" has no ${nouns[section] ?? section} "${name}".`;
  const listing = names.length > 0 ? `It has ${names.slice(0, 20).join(', ')}.` : undefined;
  return failure('missing-capability', message, { hint: suggest(String(name), names) ?? listing });
}
