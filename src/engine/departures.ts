import { outermostNode, type ResourceAddress } from '../model/address.js';
import type { App } from '../model/fleet.js';
import type { Desired } from '../model/resource.js';

const clusterIds = new WeakMap<App, ReadonlySet<string | undefined>>();

/** Whether a resource's node is placed, and no longer where the resource is. */
export function hasLeft({ apps }: Desired, { instance }: ResourceAddress): boolean {
  const app = apps.get(outermostNode(instance));
  if (!app) return false;
  const ids = clusterIds.get(app) ?? new Set(app.clusters.map(({ id }) => id));
  clusterIds.set(app, ids);
  return !ids.has(instance.cluster);
}
