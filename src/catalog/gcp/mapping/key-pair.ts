import { concealExpression, type ExpressionMap } from '../../../model/expression.js';
import { fileType, keyType } from '../../../model/utility.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { fileText } from '../../cloud/file-text.js';
import { generateKey } from '../../cloud/generated-key.js';
import { isExternal } from '../../cloud/ownership.js';
import type { GcpTypes } from './node.js';

function generate(node: CloudNode): ExpressionMap {
  const { config } = node;
  if (!config.has('user')) throw node.mistake('A new key pair needs a user.');
  const key = generateKey(node);
  const path = config.take('private_key_path');
  if (path !== null) {
    node.resource(
      fileType,
      { path, content: key('private_key'), mode: '600', is_key: true },
      // A file that is as it is wanted needs no id.
      { isUtility: true, importId: () => null },
    );
  }
  // The plugin reads this one only for a pair that exists.
  config.ignore('public_key_path');
  return { gcp_public_key: key('public_key'), gcp_private_key: key('private_key') };
}

async function read(node: CloudNode): Promise<ExpressionMap> {
  const { config } = node;
  const publicKey = await fileText(node, config.written('public_key_path'));
  const pair = { gcp_public_key: publicKey, resource_id: publicKey };
  if (!config.has('private_key_path')) return pair;
  const privateKey = await fileText(node, config.written('private_key_path'));
  return { ...pair, gcp_private_key: concealExpression(privateKey) };
}

export const keyPair: GcpTypes = {
  KeyPair: {
    resource: keyType,
    tested: 'planned',
    notes:
      'The key is made here, kept in state as a secret and written to `private_key_path`, which a destroy removes. With `use_external_resource` both paths are files of the blueprint. `adopt` needs the private key in a file.',
    async build(node) {
      const halves = isExternal(node) ? await read(node) : generate(node);
      node.give({ ...halves, user: node.config.take('user') });
    },
  },
};
