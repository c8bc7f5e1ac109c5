import { InstanceIds } from '../../catalog/instance-ids.js';
import { modulePrefix } from '../../model/address.js';
import { amended } from '../../model/amendment.js';
import {
  publishedName,
  standingAlone,
  type Answer,
  type Question,
  type Section,
  type Standing,
} from '../../model/composition.js';
import { diagnosticsOf, failure, TopoplanError } from '../../model/diagnostic.js';
import { compareText } from '../../model/equality.js';
import { groupBy } from '../../model/grouping.js';
import { valueAt, type Path } from '../../model/path.js';
import { operationType, runtimeProperties } from '../../model/script-program.js';
import { holdsSecret } from '../../model/secret.js';
import type { State, StoredResource } from '../../model/state.js';
import { sharedSecrets, type StoredText } from '../../model/store.js';
import { isMap, mapOf, member, type Value } from '../../model/value.js';
import { replay } from '../../state/replay.js';
import type { Command } from '../command.js';
import type { Project } from '../project.js';
import { storeOf } from '../stores.js';

interface Neighbour {
  readonly name: string;
  readonly stored: StoredText;
  /** With its secrets shut. */
  readonly state: State;
  readonly standing: Standing;
  opened?: State;
}

/** The other deployments of a store, whichever project they belong to. Each is read once. */
export class Neighbours {
  readonly #command: Command;
  readonly #project: Project;
  readonly #read = new Map<string, Promise<Neighbour>>();
  #names: Promise<string[]> | undefined;

  constructor(command: Command, project: Project) {
    this.#command = command;
    this.#project = project;
  }

  /** It needs the passphrase only for an answer that holds a secret. */
  async answer({ deployment: id, path }: Question): Promise<Answer> {
    if (path[0] === 'consumers') return { owner: '', value: await this.consumersOf(id) };
    const neighbour = await this.#ownerOf(id);
    if (!neighbour) return null;
    let value = valueIn(neighbour, neighbour.state, id, path);
    if (value !== undefined && holdsSecret(value)) {
      neighbour.opened ??= about(
        neighbour.name,
        () => replay(neighbour.stored, this.#command.passphrase).state,
      );
      value = valueIn(neighbour, neighbour.opened, id, path);
      this.#command.redactor.learn(value ?? null);
    }
    return { owner: neighbour.name, ...(value !== undefined && { value }) };
  }

  /** The deployments that use this one, or the Component of it that has the id. */
  async consumersOf(id: string): Promise<string[]> {
    return (await this.#all())
      .filter(({ standing }) => member(standing.uses, id) === this.#project.deployment)
      .map(({ name }) => name);
  }

  async #ownerOf(id: string): Promise<Neighbour | undefined> {
    const named = (await this.#others()).includes(id) ? await this.#neighbour(id) : undefined;
    if (named && isInstalled(named)) return named;
    const owners = (await this.#all()).filter((it) => Object.hasOwn(it.standing.components, id));
    if (owners.length <= 1) return owners[0];
    const names = owners.map(({ name }) => `"${name}"`).join(' and ');
    throw failure('ambiguous-deployment', `${names} each have a Component with the id "${id}".`, {
      hint: 'Give each its own id.',
    });
  }

  #others(): Promise<string[]> {
    this.#names ??= storeOf(this.#command, this.#project)
      .then((store) => store.deployments())
      .then((names) =>
        names.filter((it) => it !== sharedSecrets && it !== this.#project.deployment),
      )
      .then((names) => names.toSorted(compareText));
    return this.#names;
  }

  async #all(): Promise<Neighbour[]> {
    const all: Neighbour[] = [];
    for (const name of await this.#others()) all.push(await this.#neighbour(name));
    return all;
  }

  #neighbour(name: string): Promise<Neighbour> {
    const reading = this.#read.get(name) ?? this.#load(name);
    this.#read.set(name, reading);
    return reading;
  }

  async #load(name: string): Promise<Neighbour> {
    const stored = await (await storeOf(this.#command, this.#project)).read(name);
    const { state } = about(name, () => replay(stored, this.#command.passphrase, true));
    return { name, stored, state, standing: state.decisions.standing ?? standingAlone };
  }
}

function about<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (thrown) {
    const lead = `The deployment "${name}" cannot be read.`;
    throw new TopoplanError(
      diagnosticsOf(thrown).map((it) => ({ ...it, message: `${lead} ${it.message}` })),
    );
  }
}

function isInstalled({ state, standing }: Neighbour): boolean {
  const parts = [state.resources, state.outputs, standing.components, standing.uses];
  return parts.some((part) => Object.keys(part).length > 0);
}

function valueIn(neighbour: Neighbour, state: State, id: string, path: Path): Value | undefined {
  const [section, name] = path;
  if (section === undefined) return null;
  const place = neighbour.name === id ? undefined : member(neighbour.standing.components, id);
  if (section === 'instances') return instancesIn(neighbour.name, state, place?.prefix ?? '', name);

  const prefix = place ? publishedName(id, section as Section) : '';
  const kind = place ? 'component' : section === 'outputs' ? 'output' : 'capability';
  const all = mapOf(
    Object.entries(state.outputs)
      .filter(([key, output]) => output.kind === kind && key.startsWith(prefix))
      .map(([key, { value }]) => [key.slice(prefix.length), value]),
  );
  return name === undefined ? all : member(all, String(name));
}

/** The runtime properties of a node's instances by their ids, as far as resources hold them. */
function instancesIn(
  name: string,
  state: State,
  prefix: string,
  node: Path[number] = '',
): Value | undefined {
  const resources = state.resources.filter(
    ({ address: { instance }, deposed }) =>
      !deposed && modulePrefix(instance) === prefix && (node === '' || instance.node === node),
  );
  if (resources.length === 0) return undefined;
  const ids = new InstanceIds(state.decisions.origin?.deployment ?? name, state.decisions, []);
  const instances = groupBy(resources, ({ address }) => ids.idOf(address.instance, []));
  return mapOf(
    [...instances].map(([id, parts]) => [id, mapOf(parts.flatMap(runtimePropertiesOf))]),
  );
}

function runtimePropertiesOf({ address, object, amendments }: StoredResource): [string, Value][] {
  const value = amended(object.value, amendments);
  const properties = address.type === operationType ? valueAt(value, [runtimeProperties]) : value;
  return isMap(properties) ? Object.entries(properties) : [];
}
