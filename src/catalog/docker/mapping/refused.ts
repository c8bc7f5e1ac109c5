import type { RefusedType } from '../../cloud/cloud-type.js';

const listing = 'It only stores what the engine answers, and the provider has no such answer.';

export const refusedTypes: { readonly [name: string]: RefusedType } = {
  host: {
    reason:
      'The provider does not install Docker. The plugin does by scripts from the web whose failures it ignores, and its own opens the engine to the network with no authentication.',
    wayOut:
      "Install Docker by cloud-init, or by Fabric's run_commands on a node that the others depend on.",
  },
  host_details: { reason: listing, wayOut: 'Run "docker info" in a script.' },
  images: { reason: listing, wayOut: 'Look one image up with data.docker_image.' },
  containers: { reason: listing, wayOut: 'Use data.docker_containers.' },
  ansible_playbook: {
    reason: 'It stages a playbook for a container to run, and the provider has no such resource.',
    wayOut: 'Use cloudify.nodes.ansible.Executor, or container_files with ansible_sources.',
  },
  terraform_module: {
    reason:
      'It stages a module for a container to apply, so no plan would show what the module makes.',
    wayOut: 'Use cloudify.nodes.terraform.Module.',
  },
};
