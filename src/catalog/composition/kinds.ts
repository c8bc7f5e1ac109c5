/** What a node is to composition. A proxy is the older Component, which reads outputs. */
export type Kind = 'component' | 'proxy' | 'instance-proxy' | 'shared' | 'blueprint';

const kinds: ReadonlyMap<string, Kind> = new Map([
  ['cloudify.nodes.Component', 'component'],
  ['cloudify.nodes.DeploymentProxy', 'proxy'],
  ['cloudify.nodes.NodeInstanceProxy', 'instance-proxy'],
  ['cloudify.nodes.SharedResource', 'shared'],
  ['cloudify.nodes.Blueprint', 'blueprint'],
]);

/** Undefined for any other node. A type that is imported under a namespace has that before it. */
export function compositionKindOf(hierarchy: readonly string[]): Kind | undefined {
  return hierarchy.map((type) => kinds.get(type.split('--').at(-1) ?? '')).findLast(Boolean);
}

/** The runtime properties that each kind's own tasks set. */
export const attributeNames: Readonly<Record<Kind, readonly string[]>> = {
  component: ['blueprint', 'deployment', 'capabilities'],
  proxy: ['blueprint', 'deployment'],
  'instance-proxy': ['blueprint', 'deployment', 'NodeInstanceProxy'],
  shared: ['deployment', 'capabilities'],
  blueprint: ['blueprint'],
};
