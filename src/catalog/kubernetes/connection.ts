import { formatInstance } from '../../model/address.js';
import { failure, warning, type TopoplanError } from '../../model/diagnostic.js';
import { Call, isExpressionMap, type Expression } from '../../model/expression.js';
import type { Cluster } from '../../model/fleet.js';
import { kubernetesDriver } from '../../model/kubernetes.js';
import type { Connection } from '../../model/resource.js';
import type { Instance, Relationship } from '../../model/topology.js';
import type { MappingContext } from '../mapping.js';
import { oncePerLowering } from '../mapping/once.js';
import { filledMembers, isEmpty, opened, partAt } from '../written/preview.js';
import type { Written } from '../written/written.js';
import { credentialsIn, settingsOf } from './client-config.js';

export interface Access {
  readonly connection: Connection;
  readonly credentials: readonly Expression[];
}

const masterType = 'cloudify.nodes.kubernetes.Master';
const managedByMaster = 'cloudify.relationships.kubernetes.managed_by_master';
const sharedClusterType = 'cloudify.nodes.kubernetes.resources.SharedCluster';

const currentContext: Access = {
  connection: { driver: kubernetesDriver, name: '', settings: {}, isAmbient: true },
  credentials: [],
};

const warnOnce = oncePerLowering<void>();
const masterOnce = oncePerLowering<Access>();

/** How an instance reaches its cluster. `own` is its `client_config`. */
export function accessOf(instance: Instance, own: Written, context: MappingContext): Access {
  const { node } = instance.address;
  const hasOwn = isWritten(own.value);
  const master = masterOf(instance, hasOwn, context);
  const warnOfUnused = (message: string, hint: string): void =>
    warnOnce(context, node, () => {
      context.warn(warning('unused-connection', message, { ...own.locate(), hint }));
    });

  if (instance.cluster) {
    if (hasOwn || master || instance.relationships.some((it) => isShared(it, context))) {
      const hint = 'Remove its client_config, or its relationship to a Master or SharedCluster.';
      warnOfUnused(`"${node}" is placed, so the fleet says how to reach its clusters.`, hint);
    }
    const credentials = [own.value, master?.properties ?? null].flatMap(credentialsIn);
    return { ...fleetAccess(instance.cluster), credentials };
  }
  const shared = instance.relationships.find((it) => isShared(it, context));
  if (shared) throw sharedClusterRefusal(shared);
  if (!master) return hasOwn ? configuredAccess(instance, own, context) : currentContext;

  const access = masterOnce(context, master, () => masterAccess(master, context));
  if (!hasOwn) return access;
  if (access === currentContext) return configuredAccess(instance, own, context);
  const message = `"${node}" has a Master, whose configuration is used in place of its own.`;
  warnOfUnused(message, 'Remove its client_config, or the relationship.');
  return { ...access, credentials: [...access.credentials, ...credentialsIn(own.value)] };
}

/** The types' defaults give nothing but empty maps and nulls. */
function isWritten(config: Expression): boolean {
  return isExpressionMap(config) ? Object.values(config).some(isWritten) : config !== null;
}

export function isSharedCluster({ hierarchy }: Instance): boolean {
  return hierarchy.includes(sharedClusterType);
}

function isShared({ target, hierarchy }: Relationship, context: MappingContext): boolean {
  const isNamed = hierarchy.some((type) => type.endsWith('.connected_to_shared_cluster'));
  return isNamed || isSharedCluster(context.instanceAt(target));
}

export function sharedClusterRefusal({ locate }: Instance | Relationship): TopoplanError {
  return failure('unsupported-type', 'A SharedCluster is not supported.', {
    ...locate(['type']),
    hint: "It reads another deployment on a manager. Pass that cluster's kubeconfig to client_config, or place the nodes on a fleet.",
  });
}

/** A node with no settings of its own may reach its Master by any relationship. */
function masterOf(
  instance: Instance,
  hasOwn: boolean,
  context: MappingContext,
): Instance | undefined {
  const isMaster = ({ target }: Relationship): boolean =>
    context.instanceAt(target).hierarchy.includes(masterType);
  const managed = instance.relationships.filter((it) => it.hierarchy.includes(managedByMaster));
  const links = managed.length > 0 || hasOwn ? managed : instance.relationships.filter(isMaster);
  const [first] = links;
  const other = links.find(({ target }) => target !== first?.target);
  if (first && other && !instance.cluster) {
    const message = `"${instance.address.node}" has two Masters, ${first.target} and ${other.target}.`;
    throw failure('invalid-connection', message, other.locate());
  }
  return first && context.instanceAt(first.target);
}

function fleetAccess({ id, kubeconfig, context }: Cluster): Access {
  const settings = filledMembers({ kubeconfig, context });
  const isAmbient = kubeconfig === null && context === null;
  return {
    connection: { driver: kubernetesDriver, name: id, settings, ...(isAmbient && { isAmbient }) },
    credentials: [],
  };
}

/** What a Master's scripts set goes over its properties, key by key. */
function masterAccess(master: Instance, context: MappingContext): Access {
  if (master.cluster) return fleetAccess(master.cluster);
  const text = formatInstance(master.address);
  const links = context.instances.flatMap(({ relationships }) =>
    relationships.filter(({ target }) => target === text),
  );
  const hasScripts =
    master.operations.size > 0 ||
    master.relationships.some(({ sourceOperations }) => sourceOperations.size > 0) ||
    links.some(({ targetOperations }) => targetOperations.size > 0);
  const section = (name: string): Expression => {
    const property = partAt(master.properties, name);
    if (!hasScripts) return property;
    const set = new Call('attribute', [text, name]);
    const declared = isEmpty(property) ? {} : opened(property);
    return isExpressionMap(declared)
      ? new Call('merge', [declared, new Call('coalesce', [set, {}])])
      : set;
  };
  const value = {
    configuration: section('configuration'),
    authentication: section('authentication'),
  };
  if (!isWritten(value)) return currentContext;
  const locate: Written['locate'] = (path = []) => master.locate(['properties', ...path]);
  const access = configuredAccess(master, { value, path: [], locate }, context);
  return { ...access, credentials: credentialsIn(master.properties) };
}

function configuredAccess(holder: Instance, config: Written, context: MappingContext): Access {
  const connection = {
    driver: kubernetesDriver,
    name: formatInstance(holder.address),
    settings: settingsOf(config, context),
    locate: () => config.locate(),
  };
  return { connection, credentials: credentialsIn(config.value) };
}
