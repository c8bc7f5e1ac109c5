import { dockerFamily } from '../../src/catalog/docker/mapping/family.js';
import { describeFamily } from '../support/cloud-family.js';

describeFamily(dockerFamily, {
  name: 'docker',
  provider: 'docker',
  prefix: 'cloudify.nodes.docker.',
  refusedThoughUsed: [
    'cloudify.nodes.docker.host',
    'cloudify.nodes.docker.ansible_playbook',
    'cloudify.nodes.docker.terraform_module',
  ],
});
