import { withConcealed } from '../../catalog/composition/inheritance.js';
import { attributeNames } from '../../catalog/composition/kinds.js';
import { linkTopology } from '../../catalog/composition/linked-topology.js';
import { withoutOwnTasks, withoutWorkflows } from '../../catalog/composition/tasks.js';
import type { Mapped } from '../../catalog/mapping.js';
import { declarationPrefix, formatInstance, modulePrefix } from '../../model/address.js';
import type { Standing } from '../../model/composition.js';
import { diagnosticsOf, error, TopoplanError, type Diagnostic } from '../../model/diagnostic.js';
import { fold } from '../../model/evaluation.js';
import { Call, inputsOf, partOf, type Expression } from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import { mapOf, Unknown } from '../../model/value.js';
import { Directory } from './directory.js';
import type { Composing, Delegate, Unit } from './units.js';

/** A blueprint with its Components expanded, and with what it reads of other deployments put in. */
export interface Composed {
  /** The main blueprint first. */
  readonly units: readonly Unit[];
  /** The nodes that stand for deployments, which have attributes and no resources. */
  readonly mapped: ReadonlyMap<string, Mapped>;
  readonly standing: Standing;
  /** The name of every input. That of a Component's has its module prefix, as below. */
  readonly inputs: readonly string[];
  readonly sensitive: readonly string[];
  /** The inputs that feed a Component's sensitive input, or its `secrets`. */
  readonly feeders: readonly string[];
  /** What they touch stands as an unknown, so that the mistakes of later stages show as well. */
  readonly problems: readonly Diagnostic[];
  /** Warnings of the Components that could not be expanded. */
  readonly gaps: readonly Diagnostic[];
}

export async function compose(shared: Omit<Composing, 'problems'>, root: Unit): Promise<Composed> {
  const problems: Diagnostic[] = [];
  const directory = new Directory({ ...shared, problems }, root);
  const { expansion, linker } = directory;
  await expansion.run();

  const requireThere = async (id: string, place: () => object | undefined): Promise<void> => {
    await directory.read(id, [], true).catch((thrown: unknown) => {
      if (!(thrown instanceof TopoplanError)) throw thrown;
      problems.push(...diagnosticsOf(thrown).map((it) => ({ ...place(), ...it })));
    });
  };
  for (const parent of root.topology.environments ?? []) {
    const id = fold(await linker.link(parent));
    if (typeof id === 'string') await requireThere(id, () => undefined);
  }
  const mapped = new Map<string, Mapped>();
  for (const [text, delegate] of expansion.delegates) {
    const { identity, instance, kind } = delegate;
    if (identity && !(identity instanceof Unknown) && !identity.isOwn && kind !== 'blueprint') {
      await requireThere(identity.id, () => instance.locate(['properties', 'resource_config']));
    }
    const attributes = new Map<string, Expression>();
    for (const name of attributeNames[kind]) {
      attributes.set(
        name,
        await linker.link(new Call('attribute', [text, name], () => instance.locate())),
      );
    }
    mapped.set(text, mappedOf(delegate, attributes));
  }
  const units: Unit[] = [];
  for (const unit of expansion.units) {
    const instances = unit.topology.instances.map((it) =>
      withoutComposition(it, expansion.delegates),
    );
    units.push({ ...unit, topology: await linkTopology({ ...unit.topology, instances }, linker) });
  }
  problems.push(...clashes(units, directory.uses));
  const standing = { uses: mapOf(directory.uses), components: componentsOf(units) };
  return {
    units,
    mapped,
    standing,
    ...inputsIn(units),
    problems: problems.filter(({ severity }) => severity === 'error'),
    gaps: problems.filter(({ severity }) => severity === 'warning'),
  };
}

function mappedOf({ inside }: Delegate, attributes: ReadonlyMap<string, Expression>): Mapped {
  const encloses = inside !== undefined && !(inside instanceof Unknown);
  return {
    standsFor: encloses ? 'start' : 'create',
    encloses,
    resources: [],
    attributes: new Map(
      [...attributes].map(([name, value]) => [name, (_, path) => partOf('lookup', value, path)]),
    ),
  };
}

/** The instance without the tasks that composition has stood in for. */
function withoutComposition(
  instance: Instance,
  delegates: ReadonlyMap<string, Delegate>,
): Instance {
  if (delegates.size === 0) return instance;
  const relationships = instance.relationships.map(withoutWorkflows);
  const delegate = delegates.get(formatInstance(instance.address));
  if (!delegate) return { ...instance, relationships };
  const credentials = ['password', 'token'].map((key) => ['client', key]);
  return {
    ...instance,
    relationships,
    operations: withoutOwnTasks(instance.operations),
    properties: withConcealed(instance.properties, [...delegate.concealed, ...credentials]),
  };
}

/** An id that was looked for in the store before a Component deep inside turned out to have it. */
function clashes(units: readonly Unit[], uses: ReadonlyMap<string, string>): Diagnostic[] {
  return units
    .filter(({ id }) => uses.has(id))
    .map(({ id, component }) =>
      error(
        'duplicate-deployment',
        `The store has another deployment "${id}", which this plan reads.`,
        {
          ...component?.instance.locate(['properties', 'resource_config', 'deployment', 'id']),
          hint: 'Give the Component another id.',
        },
      ),
    );
}

function componentsOf(units: readonly Unit[]): Standing['components'] {
  return mapOf(
    units.flatMap(({ id, component }) => {
      if (!component) return [];
      const { id: instance, address: within } = component.instance;
      return [[id, { instance, prefix: modulePrefix({ within }) }]];
    }),
  );
}

function inputsIn(units: readonly Unit[]): Pick<Composed, 'inputs' | 'sensitive' | 'feeders'> {
  const all = units.flatMap(({ topology, component }) => {
    const prefix = declarationPrefix({ within: component?.instance.address });
    return topology.inputs.map((it) => ({ ...it, name: prefix + it.name, isInner: !!component }));
  });
  const sensitive = all.filter((input) => input.sensitive);
  const handed = sensitive.filter(({ isInner }) => isInner).map(({ value }) => value);
  return {
    inputs: [...new Set(all.map(({ name }) => name))],
    sensitive: [...new Set(sensitive.map(({ name }) => name))],
    feeders: inputsOf([handed, units.map(({ secrets }) => secrets)]),
  };
}
