import { formatAddress, type Mode } from '../../model/address.js';
import { failure, type Locate, type TopoplanError } from '../../model/diagnostic.js';
import { Reference, type Expression, type ExpressionMap } from '../../model/expression.js';
import type { Path } from '../../model/path.js';
import type { ImportId } from '../../model/resource.js';
import type { Instance } from '../../model/topology.js';
import { mapOf } from '../../model/value.js';
import type { MappingContext, WrittenSecret } from '../mapping.js';
import { Bindings } from './bindings.js';
import type { CloudFamily, CloudType } from './cloud-type.js';
import { Fields, type Notice } from './fields.js';
import { neighboursOf, type Neighbour } from './neighbour.js';
import { numberItems } from './part-matching.js';
import { sourcesOf } from './sources.js';

/** Reads a part of the value of one of the node's resources. */
export type Handle = (...path: Path) => Expression;

export interface ResourceOptions {
  /** Tells it from the node's others of its type. It must stay the same under edits. */
  readonly part?: string;
  /** How `adopt` finds it. */
  readonly importId: ImportId;
  /** The node's other resources that come first, though the inputs do not read them. */
  readonly after?: readonly Handle[];
  /** Attributes that count only at creation. */
  readonly ignoreChanges?: readonly (string | Path)[];
  /** Settings that differ from the node's, such as another region. */
  readonly settings?: ExpressionMap;
  /** Whether its type is the utility driver's, such as a key, and not the provider's. */
  readonly isUtility?: boolean;
  readonly writes?: readonly WrittenSecret[];
  /** Parts of the inputs that are secret by no name or schema, so that the inputs which feed them are too. */
  readonly sensitive?: readonly Expression[];
}

interface LookUpOptions extends Partial<ResourceOptions> {
  /** Whether the first answer stands until the question changes, or `--replace` names it. */
  readonly isPinned?: boolean;
}

export interface Declared extends LookUpOptions {
  readonly mode: Mode;
  readonly type: string;
  readonly part: string;
  readonly inputs: ExpressionMap;
  readonly key: string;
}

/** One instance while its type is being applied to it. */
export class CloudNode {
  readonly instance: Instance;
  readonly context: MappingContext;
  readonly properties: Fields;
  /** What it asks its service for: `resource_config`, in most families. */
  readonly config: Fields;
  /** The inputs of the operation that its resources stand in for. */
  readonly creation: Fields;
  readonly bindings: Bindings;
  readonly declared: Declared[] = [];
  readonly attributes = new Map<string, Expression>();
  /** Where each value that has been read is written. */
  readonly origins = new Map<Expression, Locate>();
  readonly #neighbours: readonly Neighbour[];
  readonly #family: CloudFamily;
  #mainType: string;

  constructor(instance: Instance, type: CloudType, family: CloudFamily, context: MappingContext) {
    const notice: Notice = ({ value, locate }) => void this.origins.set(value, locate);
    const locate: Locate = (rest = []) => instance.locate(['properties', ...rest]);
    this.instance = instance;
    this.context = context;
    this.#family = family;
    this.#mainType = type.resource;
    this.bindings = new Bindings(instance, family, notice);
    this.properties = new Fields([{ value: instance.properties, path: [], locate }], notice);
    this.creation = this.inputsOf(type.creation ?? 'create')[0] ?? new Fields([]);
    this.config = family.configOf(instance, this.creation, notice);
    this.#neighbours = neighboursOf(instance, family, context);
  }

  /** What `config` is for an operation that has none of its own. Nothing checks what is left of it. */
  get propertyConfig(): Fields {
    return this.#family.configOf(this.instance, new Fields([]), () => {});
  }

  /** The address of the resource that its contents live in: the one of its main type that is no part. */
  get mainKey(): string | undefined {
    return this.declared.find(
      ({ mode, type, part }) => mode === 'managed' && type === this.#mainType && part === '',
    )?.key;
  }

  /** For a node whose main resource is of another type than its `CloudType` names. */
  markMain(type: string): void {
    this.#mainType = type;
  }

  /** The inputs of each of its operations that is bound to one of these tasks, in the order of running. */
  inputsOf(...tasks: readonly string[]): Fields[] {
    return this.bindings.claim(tasks).map(({ inputs }) => inputs);
  }

  /** Whether any operation is bound to the first task. The others undo it. */
  runs(task: string, ...undoing: readonly string[]): boolean {
    this.inputsOf(...undoing);
    return this.inputsOf(task).length > 0;
  }

  /** Its targets that are of any of these types, in declared order. */
  related(...types: readonly string[]): Neighbour[] {
    return this.#neighbours.filter((it) => it.is(...types));
  }

  /**
   * The instances of this type that point at it, for a resource that carries their settings. To read
   * them here does not count as mapping them: their own type must ask for the same fields.
   */
  sources(name: string): CloudNode[] {
    const type = this.#family.types.get(name);
    if (!type || 'reason' in type) return [];
    return sourcesOf(this.instance, this.context.instances)
      .filter(({ hierarchy }) => hierarchy.includes(name))
      .map((source) => this.peer(source, type));
  }

  /** Its targets by a relationship that is of any of these types, or derives from one. */
  relatedBy(...types: readonly string[]): Neighbour[] {
    return this.#neighbours.filter((it) => it.isBy(...types));
  }

  /**
   * A target that has no resource, and is a part of this node's. The ids of its own targets can go
   * into this node's inputs. As with `sources`, its own type must ask for the same fields.
   */
  folded({ instance, relationship }: Neighbour, ...types: readonly string[]): CloudNode {
    const name = types.find((it) => instance.hierarchy.includes(it));
    const type = this.#family.types.get(name ?? '');
    if (type && !('reason' in type)) return this.peer(instance, type);
    const message = `The target of this relationship must be a ${types[0]}.`;
    const hint = "Its settings become part of this node's resource.";
    throw failure('unsupported-operation', message, { ...relationship.locate(), hint });
  }

  /** The relationships that run the first task, with its inputs. The other tasks undo it. */
  linksRunning(
    task: string,
    ...undoing: readonly string[]
  ): { target: Neighbour; inputs: Fields }[] {
    return this.#neighbours.flatMap((target) => {
      this.bindings.claim(undoing, target.relationship);
      const [binding] = this.bindings.claim([task], target.relationship);
      return binding ? [{ target, inputs: binding.inputs }] : [];
    });
  }

  /**
   * Another instance, for a resource that takes in its settings. To read them does not count as
   * mapping them, and nothing that is added to it is kept.
   */
  peer(instance: Instance, type: CloudType): CloudNode {
    return new CloudNode(instance, type, this.#family, this.context);
  }

  /** Adds a resource. Inputs that are null are left out. */
  resource(type: string, inputs: ExpressionMap, options: ResourceOptions): Handle {
    return this.#declare('managed', type, inputs, options);
  }

  /** Adds a resource for each item of a list that has no names. Their parts start with `options.part`. */
  resources(type: string, items: readonly ExpressionMap[], options: ResourceOptions): Handle[] {
    const prefix = options.part === undefined ? '' : `${options.part}/`;
    const stored = this.context.stored(this.instance).flatMap(({ address, object }) => {
      const number = address.part.slice(prefix.length);
      const isItem =
        address.type === type && address.part.startsWith(prefix) && /^\d+$/.test(number);
      return isItem ? [[Number(number), object.inputs] as const] : [];
    });
    const numbers = numberItems(items, new Map(stored));
    return items.map((inputs, index) =>
      this.resource(type, inputs, { ...options, part: `${prefix}${numbers[index]}` }),
    );
  }

  /** Adds a data source. */
  lookUp(type: string, inputs: ExpressionMap, options: LookUpOptions = {}): Handle {
    return this.#declare('data', type, inputs, options);
  }

  /** Sets runtime properties. State stores them for scripts, so none may be `computed`. */
  give(attributes: ExpressionMap): void {
    for (const [name, value] of Object.entries(attributes)) this.attributes.set(name, value);
  }

  /** An error about the node as a whole. */
  mistake(message: string, hint?: string, code = 'invalid-property'): TopoplanError {
    return failure(code, message, { ...this.instance.locate(), hint });
  }

  #declare(mode: Mode, type: string, given: ExpressionMap, options: LookUpOptions): Handle {
    const { part = '' } = options;
    const key = formatAddress({ mode, type, instance: this.instance.address, part });
    if (this.declared.some((it) => it.key === key)) {
      throw this.mistake(`This node asks for ${key} twice.`, 'Take the repetition out.');
    }
    const inputs = mapOf(Object.entries(given).filter(([, value]) => value !== null));
    this.declared.push({ ...options, mode, type, part, inputs, key });
    return (...path) => new Reference(key, path, 'optional');
  }
}
