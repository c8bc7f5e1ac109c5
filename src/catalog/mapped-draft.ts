import type { Connection } from '../model/resource.js';
import { resolveAttributes, unamendedView, writtenSecretsOf } from './attributes.js';
import type { Draft, Lowering } from './draft.js';
import type { Layout, MappedPart } from './layout.js';

/** One of the resources that a plugin's mapping has made of an instance. */
export function draftMapped(lowering: Lowering, layout: Layout, part: MappedPart): Draft {
  const { ignoreChanges, sensitive, provides, requires, locate } = part.resource;
  const inputs = { ...part.resource.inputs, ...writtenSecretsOf(lowering.layouts).sharingOf(part) };
  lowering.sensitive.push(...sensitive);
  const connection = connectionOf(lowering, part.resource.connection);
  return {
    layout,
    part,
    references: 'hard',
    read: (view) => ({ inputs: resolveAttributes(inputs, lowering.layouts, view), connection }),
    late: () => ({}),
    amends: [],
    lifecycle: { ...layout.instance.lifecycle, ignoreChanges },
    names: { provides, requires, connection },
    locate,
  };
}

function connectionOf({ layouts, shared }: Lowering, written: Connection): Connection {
  const key = `${written.driver} ${written.name}`;
  const connection = shared.get(key) ?? {
    ...written,
    settings: resolveAttributes(written.settings, layouts, unamendedView),
  };
  shared.set(key, connection);
  return connection;
}
