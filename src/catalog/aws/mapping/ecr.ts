import { failure } from '../../../model/diagnostic.js';
import { Call, type Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { renewed } from '../../../model/renewal.js';
import type { Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { computed, snakeCased } from '../../cloud/field-table.js';
import { byInput } from '../../cloud/import-ids.js';
import { earlyItems } from '../../written/written.js';
import type { AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

/** The provider makes a repository only in the caller's own registry. */
function inOwnRegistry(node: CloudNode, name: Expression): Expression {
  const registry = node.config.take('registryId');
  if (registry === null) return name;
  const check = (given: Value, wanted: Value, own: Value): Value => {
    if (pythonText(wanted) === own) return given;
    throw failure('unsupported-field', 'registryId is not the account of the credentials.', {
      ...node.config.written('registryId').locate(),
      hint: 'Use credentials of the account that is to have the repository.',
    });
  };
  return computed(check, name, registry, node.lookUp('aws_caller_identity', {})('account_id'));
}

const repository = regular({
  resource: 'aws_ecr_repository',
  tested: 'applied',
  notes: 'registryId must be the account of the credentials.',
  id: 'name',
  name: 'name',
  lookUp: 'name',
  fields: {
    ...snakeCased('imageTagMutability'),
    repositoryName: 'name',
    tags: tagsRule,
    imageScanningConfiguration: {
      to: 'image_scanning_configuration',
      fields: snakeCased('scanOnPush'),
    },
    encryptionConfiguration: {
      to: 'encryption_configuration',
      fields: snakeCased('encryptionType kmsKey'),
    },
  },
  inputs: (node, inputs) => ({ ...inputs, name: inOwnRegistry(node, inputs['name'] ?? null) }),
  importId: byInput('name'),
  attributes: (main) => ({
    create_response: {
      repository: {
        repositoryArn: main('arn'),
        repositoryName: main('name'),
        repositoryUri: main('repository_url'),
        registryId: main('registry_id'),
      },
    },
  }),
});

const token: CloudType = {
  resource: 'data.aws_ecr_authorization_token',
  tested: 'applied',
  notes: 'The token is secret, and is obtained anew on each run.',
  deletion: null,
  build(node) {
    const registries = earlyItems(node.config.written('registryIds')).map(
      ({ value }) => new Call('concat', [value]),
    );
    const authorizationData = (registries.length > 0 ? registries : [null]).map((id, index) => {
      const options = { part: String(index) };
      const found = node.lookUp('aws_ecr_authorization_token', { registry_id: id }, options);
      return {
        authorizationToken: renewed(found('authorization_token'), found('proxy_endpoint')),
        expiresAt: renewed(found('expires_at'), found('proxy_endpoint')),
        proxyEndpoint: found('proxy_endpoint'),
      };
    });
    node.give({ create_response: { authorizationData } });
  },
};

export const ecr: AwsTypes = { 'ecr.Repository': repository, 'ecr.AuthenticationToken': token };
