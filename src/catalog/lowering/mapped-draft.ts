import { modulePrefix } from '../../model/address.js';
import { failure } from '../../model/diagnostic.js';
import { Reference, referencesOf } from '../../model/expression.js';
import { formatPath, type Path } from '../../model/path.js';
import { providerSourceOf, type Connection } from '../../model/resource.js';
import type { Shape } from '../../model/shape.js';
import { suggest } from '../../model/suggestion.js';
import { typeAt } from '../../model/value-type.js';
import { resolveAttributes, unamendedView, writtenSecretsOf } from './attributes.js';
import type { Draft, Lowering } from './draft.js';
import type { Layout, MappedPart } from './layout.js';
import { readSettings } from './provider-draft.js';
import { concealSensitive } from './sensitivity.js';

/** One of the resources that a plugin's mapping has made of an instance. */
export function draftMapped(lowering: Lowering, layout: Layout, part: MappedPart): Draft {
  const { ignoreChanges, sensitive, provides, requires, locate, after } = part.resource;
  const written = {
    ...part.resource.inputs,
    ...writtenSecretsOf(lowering.layouts).sharingOf(part),
  };
  lowering.sensitive.push(...sensitive);
  const shape = shapeOf(lowering, part);
  if (shape && part === layout.mapped?.parts[0]) {
    requireIgnorable(lowering, layout);
    requireReadable(lowering, layout);
  }
  const isOwn = ([name]: Path): boolean =>
    name === undefined || shape?.fields?.has(`${name}`) !== false;
  return {
    layout,
    part,
    references: 'hard',
    read: (view) => {
      const resolved = resolveAttributes(written, lowering.layouts, view);
      const inputs = shape
        ? concealSensitive(resolved, shape, 'properties', lowering.sensitive)
        : resolved;
      return {
        inputs,
        connection: connectionOf(lowering, layout, part.resource.connection),
        after,
      };
    },
    late: () => ({}),
    amends: [],
    lifecycle: { ...layout.instance.lifecycle, ignoreChanges: ignoreChanges.filter(isOwn) },
    ...(!shape && {
      names: {
        provides,
        requires,
        connection: connectionOf(lowering, layout, part.resource.connection),
      },
    }),
    importId: part.resource.importId,
    isEntangled: shape !== undefined && part.address.mode === 'managed',
    isPinned: part.resource.isPinned,
    locate,
  };
}

function shapeOf({ shapes }: Lowering, { resource }: MappedPart): Shape | undefined {
  return shapes
    .get(providerSourceOf(resource.connection.driver) ?? '')
    ?.find(resource.mode, resource.type);
}

/** On a node that becomes a provider's resources, `ignore_changes` names their attributes. */
function requireIgnorable(lowering: Lowering, { instance, mapped }: Layout): void {
  const shapes = mapped?.parts.map((part) => shapeOf(lowering, part)) ?? [];
  for (const [name] of instance.lifecycle.ignoreChanges) {
    if (name === undefined || shapes.some((shape) => shape?.fields?.has(`${name}`))) continue;
    const known = shapes.flatMap((shape) => [...(shape?.fields?.keys() ?? [])]);
    throw failure(
      'unknown-attribute',
      `None of this node's resources has an attribute "${name}".`,
      {
        ...instance.locate(['lifecycle', 'ignore_changes']),
        hint: suggest(`${name}`, known) ?? 'Name it as the plan does, such as instance_type.',
      },
    );
  }
}

/** A mapping that read an attribute which the provider lacks would give null in its place. */
function requireReadable(lowering: Lowering, { mapped }: Layout): void {
  const parts = mapped?.parts ?? [];
  const given = [...(mapped?.attributes.values() ?? [])].map((attribute) =>
    attribute((index, path) => new Reference(parts[index]?.key ?? '', path, 'optional'), []),
  );
  const shapes = new Map(parts.map((part) => [part.key, shapeOf(lowering, part)]));
  for (const { address, path } of referencesOf([given, parts.map((it) => it.resource.inputs)])) {
    const shape = shapes.get(address);
    if (shape && !typeAt(shape.type, path))
      throw new Error(`${address} has no ${formatPath(path)}`);
  }
}

/** A provider's has the settings of its import, if there is one, under its own. */
function connectionOf(lowering: Lowering, { instance }: Layout, written: Connection): Connection {
  const { layouts, shared, defaults } = lowering;
  const key = `${written.driver} ${written.name}`;
  const source = providerSourceOf(written.driver);
  const connection = shared.get(key) ?? {
    ...written,
    settings:
      source === undefined
        ? resolveAttributes(written.settings, layouts, unamendedView)
        : {
            ...defaults.get(modulePrefix(instance.address) + source)?.settings,
            ...readSettings(lowering, source, written.settings, unamendedView),
          },
  };
  shared.set(key, connection);
  return connection;
}
