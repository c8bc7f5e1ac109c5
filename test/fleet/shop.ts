import { afterAll, beforeAll } from 'vitest';
import { startClusters, type Cluster, type Clusters } from '../support/clusters.js';
import { blueprint, Project } from '../support/project.js';

export const resources = 'cloudify.nodes.kubernetes.resources';

export function kubernetesBlueprint(body: string, providers: readonly string[] = []): string {
  return blueprint(providers, `  - plugin:cloudify-kubernetes-plugin\n${body}`);
}

/** A Deployment and its ConfigMap, in a namespace that each test has for itself. */
const shop = (namespace: string): string =>
  kubernetesBlueprint(`
inputs:
  image: {default: 'nginx:1.4'}
  replicas: {type: integer, default: 2}
  cpu: {default: '0.5'}
node_templates:
  space:
    type: ${resources}.Namespace
    properties: {definition: {metadata: {name: ${namespace}}}}
  settings:
    type: ${resources}.ConfigMap
    properties:
      definition:
        metadata: {name: settings, namespace: ${namespace}}
        data: {cluster: {get_attribute: [SELF, fleet_cluster, name]}}
  web:
    type: ${resources}.Deployment
    relationships: [{type: cloudify.relationships.depends_on, target: settings}]
    properties:
      validate_resource_status: false
      options: {namespace: ${namespace}}
      definition:
        apiVersion: apps/v1
        metadata: {name: web}
        spec:
          replicas: {get_input: replicas}
          selector: {matchLabels: {app: web}}
          template:
            metadata: {labels: {app: web}}
            spec:
              containers:
                - {name: web, image: {get_input: image}, resources: {limits: {cpu: {get_input: cpu}}}}
groups:
  shop: {members: [settings, web]}
`);

const fleet = `clusters:
  - {provider: acme, name: c1, labels: [edge, any]}
  - {provider: acme, name: c2, labels: [edge, any], inputs: {replicas: 5}}
  - {provider: acme, name: c3, labels: [edge, any], cordoned: false}
`;

export function intents(terms: string): string {
  return `metadata: {name: spaces}
spec: {app-name: space, allOf: [{provider-name: acme, cluster-label-name: any}]}
---
metadata: {name: shop}
spec: {app-name: shop, ${terms}}
`;
}

export const onEveryEdge = 'allOf: [{provider-name: acme, cluster-label-name: edge}]';

export interface Deployment {
  metadata: { uid: string; generation: number };
  spec: { replicas: number; template: { spec: { containers: { image: string }[] } } };
}

/** Real API servers for the tests of one file, and projects that deploy to them. */
export class TestFleet {
  #started: Clusters | undefined;

  constructor(count: number) {
    beforeAll(async () => {
      this.#started = await startClusters(count, { controllers: true });
    });
    afterAll(() => this.#started?.stop());
  }

  get clusters(): readonly Cluster[] {
    return this.#started?.clusters ?? [];
  }

  /** From 1. */
  cluster(number: number): Cluster {
    const cluster = this.clusters[number - 1];
    if (!cluster) throw new Error(`There is no cluster ${number}.`);
    return cluster;
  }

  project(files: Readonly<Record<string, string>>): Project {
    const project = new Project(files);
    const { KUBECONFIG, PATH } = this.#started?.environment ?? {};
    Object.assign(project.environment, { KUBECONFIG, PATH });
    return project;
  }

  shop(namespace: string, terms = onEveryEdge, settings = ''): Project {
    return this.project({
      'blueprint.yaml': shop(namespace),
      'fleet.yaml': fleet,
      'placement.yaml': intents(terms),
      'topoplan.yaml': `fleet: fleet.yaml\nplacement: [placement.yaml]\n${settings}`,
    });
  }

  /** The shop's Deployment on each cluster, or null. */
  webs(namespace: string): Promise<(Deployment | null)[]> {
    return Promise.all(
      this.clusters.map(async (cluster) => {
        const { status, body } = await cluster.request<Deployment>('GET', webPath(namespace));
        return status === 404 ? null : body;
      }),
    );
  }

  async images(namespace: string): Promise<(string | undefined)[]> {
    return (await this.webs(namespace)).map((web) => web?.spec.template.spec.containers[0]?.image);
  }

  /** Does what the Deployment controller and a kubelet would. */
  async makeReady(number: number, namespace: string): Promise<void> {
    const cluster = this.cluster(number);
    const { metadata, spec } = (await cluster.request<Deployment>('GET', webPath(namespace))).body;
    const { replicas } = spec;
    const status = {
      observedGeneration: metadata.generation,
      replicas,
      updatedReplicas: replicas,
      readyReplicas: replicas,
      availableReplicas: replicas,
      conditions: [
        { type: 'Available', status: 'True' },
        { type: 'Progressing', status: 'True', reason: 'NewReplicaSetAvailable' },
      ],
    };
    await cluster.request('PATCH', `${webPath(namespace)}/status`, { status });
  }
}

function webPath(namespace: string): string {
  return `/apis/apps/v1/namespaces/${namespace}/deployments/web`;
}
