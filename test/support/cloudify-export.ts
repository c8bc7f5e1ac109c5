/** A started node instance as a manager's REST API gives it. Its node is its id without the suffix. */
export function exported(id: string, properties: object = {}, rest: object = {}): object {
  return {
    id,
    node_id: id.replace(/_[^_]+$/, ''),
    deployment_id: 'shop',
    tenant_name: 'acme',
    state: 'started',
    host_id: null,
    index: 1,
    version: 7,
    relationships: [],
    scaling_groups: [],
    runtime_properties: properties,
    ...rest,
  };
}

/** The reply to `GET /node-instances`. */
export function reply(items: readonly object[], total = items.length): string {
  return JSON.stringify({ items, metadata: { pagination: { total, size: 1000, offset: 0 } } });
}
