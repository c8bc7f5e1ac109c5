import { Call, type Expression } from '../../../model/expression.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { snakeCased, translate } from '../../cloud/field-table.js';
import { generateKey } from '../../cloud/generated-key.js';
import { isExternal } from '../../cloud/ownership.js';
import { byId, identityOf, warnOfNoEffect, type OpenstackTypes } from './node.js';
import { defaultName, keptName, resourceId, wantedBy } from './regular.js';

const resource = 'openstack_compute_keypair_v2';
const fields = snakeCased('name public_key');
const word = 'key_pair';

/** Without Nova's comment, a pair that Cloudify has made would be replaced once it is adopted. */
function asNovaWrites(publicKey: Expression): Expression {
  return new Call('concat', [publicKey, ' Generated-by-Nova']);
}

function make(node: CloudNode): Handle {
  const { name, public_key } = translate(node.config, fields);
  // Nova could make the key, but the provider would then keep its private half as plain text.
  const key = public_key === undefined ? generateKey(node) : undefined;
  node.give({ private_key: key?.('private_key') ?? node.properties.take('private_key') });
  node.properties.ignore('private_key');
  if (node.properties.has('private_key_path')) {
    const hint =
      'No file is written, as from release 3 of the plugin. Read the attribute private_key.';
    warnOfNoEffect(node, node.properties.written('private_key_path'), hint);
  }
  return node.resource(
    resource,
    {
      name: name ?? resourceId(node) ?? defaultName(node, word),
      public_key: public_key ?? (key ? asNovaWrites(key('public_key')) : null),
    },
    { importId: byId, ignoreChanges: keptName(node) },
  );
}

export const keyPairs: OpenstackTypes = {
  KeyPair: {
    resource,
    tested: 'planned',
    notes:
      'With no `public_key` the key is made here, and its `private_key` is a secret. The older `private_key_path` is not written.',
    tables: [{ type: resource, fields }],
    build(node) {
      const pair = isExternal(node)
        ? node.lookUp(resource, { name: wantedBy(node).given })
        : make(node);
      node.give({
        ...identityOf(word, pair('name'), pair('name')),
        public_key: pair('public_key'),
      });
    },
  },
};
