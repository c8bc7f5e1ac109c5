import { modulePrefix } from '../../model/address.js';
import type { Locate } from '../../model/diagnostic.js';
import type { ExpressionMap } from '../../model/expression.js';
import { providerDriver, type Connection } from '../../model/resource.js';
import type { ProviderImport } from '../../model/topology.js';
import { connectionName } from '../connection-name.js';
import { resolveAttributes, type View } from './attributes.js';
import type { Draft, Lowering } from './draft.js';
import type { Layout } from './layout.js';
import { concealSensitive } from './sensitivity.js';

export function defaultConnection(
  lowering: Lowering,
  provider: ProviderImport,
  view: View,
): Connection {
  const { source, settings, locateSetting } = provider;
  return {
    driver: providerDriver(source),
    name: modulePrefix(provider).slice(0, -1),
    settings: readSettings(lowering, source, settings, view),
    locate: locateSetting,
  };
}

/** A node of a provider's own type: its properties are the resource's inputs. */
export function draftBody(
  lowering: Lowering,
  layout: Layout,
  body: NonNullable<Layout['body']>,
): Draft {
  const { instance } = layout;
  const read: Draft['read'] = (view) => {
    const properties = resolveAttributes(instance.properties, lowering.layouts, view);
    return {
      inputs: concealSensitive(properties, body.shape, 'properties', lowering.sensitive),
      connection: connectionOf(lowering, layout, body.source, view),
    };
  };
  return {
    layout,
    part: body,
    references: 'hard',
    read,
    late: () => ({}),
    amends: [],
    lifecycle: instance.lifecycle,
    locate: (path) => instance.locate(path ? ['properties', ...path] : []),
  };
}

/** A node's own settings replace the import's one by one. */
function connectionOf(
  lowering: Lowering,
  { instance }: Layout,
  source: string,
  view: View,
): Connection {
  const shared = lowering.defaults.get(modulePrefix(instance.address) + source) ?? {
    driver: providerDriver(source),
    name: '',
    settings: {},
  };
  const own = instance.providerSettings;
  if (!own) return shared;
  const locate: Locate = (path = []) =>
    path[0] === undefined || Object.hasOwn(own, path[0])
      ? instance.locate(['provider', ...path])
      : shared.locate?.(path);
  const settings = { ...shared.settings, ...readSettings(lowering, source, own, view) };
  const name = connectionName(instance.address, '', own, (key) => {
    const first = lowering.ownSettings.get(key) ?? own;
    lowering.ownSettings.set(key, first);
    return first;
  });
  return { driver: shared.driver, name, settings, locate };
}

export function readSettings(
  lowering: Lowering,
  source: string,
  written: ExpressionMap,
  view: View,
): ExpressionMap {
  const settings = resolveAttributes(written, lowering.layouts, view);
  const shape = lowering.shapes.get(source)?.settings;
  return shape ? concealSensitive(settings, shape, 'settings', lowering.sensitive) : settings;
}
