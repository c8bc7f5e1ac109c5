import { posix } from 'node:path';
import { failure } from '../../../model/diagnostic.js';
import {
  concealExpression,
  type Expression,
  type ExpressionMap,
} from '../../../model/expression.js';
import { isUrl } from '../../../model/files.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import { mapOf, member, unknown } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed, snakeCased } from '../../cloud/field-table.js';
import { byInputs } from '../../cloud/import-ids.js';
import { isExternalTarget } from '../../cloud/ownership.js';
import { peek } from '../../written/preview.js';
import { earlyText } from '../../written/written.js';
import { aws } from './node.js';
import { regular } from './regular.js';
import { dropsPublicAcl, inBucket } from './s3-bucket.js';

/** The content travels in the plan, in state and in each message to the provider. */
const mostBytes = 16 * 2 ** 20;

async function contentOf(node: CloudNode): Promise<ExpressionMap> {
  const { properties, config, context } = node;
  const source = properties.written('source_type');
  const kind = earlyText(source);
  const body = config.take('Body');
  const place = properties.written('path');
  if (kind === undefined) return { content: unknown };
  if (kind === 'bytes') {
    if (body === null) throw node.mistake('With the source_type "bytes", an object needs a Body.');
    return { content: body };
  }
  if (kind !== 'local' && kind !== 'remote') {
    const message = 'source_type must be "local", "remote" or "bytes".';
    throw failure('invalid-property', message, source.locate());
  }
  if (place.value === null) {
    throw node.mistake(`With the source_type "${kind}", an object needs a path.`);
  }
  const path = earlyText(place);
  if (path === undefined) return { content: unknown };
  const tree = await context.files.readTree(isUrl(path) ? path : posix.normalize(path), mostBytes);
  const base64 = member(tree ?? {}, '');
  if (base64 === undefined)
    throw failure('missing-file', `There is no file ${path}.`, place.locate());
  return { content_base64: concealExpression(base64) };
}

/** Only a bucket that is managed elsewhere can take a public ACL. */
function aclOf(node: CloudNode): Expression {
  const [bucket] = node.related(aws('s3.Bucket'));
  const isBlocked = bucket && !isExternalTarget(bucket);
  if (isBlocked && dropsPublicAcl(node, node.config)) return null;
  const acl = node.config.take('ACL');
  return peek(acl) === 'private' ? null : acl;
}

/** PutObject takes its tags as a URL's query. */
function queryTags(query: Expression): Expression {
  return computed((it) => mapOf(new URLSearchParams(pythonText(it))), query);
}

const byKey: ImportId = async (adoptee) => {
  const id = await byInputs('/', 'bucket', 'key')(adoptee);
  return byInputs('@', 'id', 'region')({ ...adoptee, inputs: { ...adoptee.inputs, id } });
};

export const bucketObject = regular({
  resource: 'aws_s3_object',
  tested: 'applied',
  notes:
    'A local or remote file is read at plan, and is kept sealed in state; a local one may have 16 MiB. To delete an object deletes its older versions too. A key loses its leading and repeated slashes.',
  fields: {
    ...snakeCased(
      'Key CacheControl ContentDisposition ContentEncoding ContentLanguage ContentType Metadata',
      'ServerSideEncryption StorageClass BucketKeyEnabled ChecksumAlgorithm',
      'ObjectLockMode ObjectLockRetainUntilDate ObjectLockLegalHoldStatus',
    ),
    SSEKMSKeyId: 'kms_key_id',
    WebsiteRedirectLocation: 'website_redirect',
    Tagging: { to: 'tags', convert: queryTags },
  },
  id: 'key',
  importId: byKey,
  lookUp: (node, key) => node.lookUp('aws_s3_object', { ...inBucket(node), key }),
  inputs: async (node, inputs) => ({
    ...inputs,
    ...inBucket(node),
    ...(await contentOf(node)),
    acl: aclOf(node),
  }),
  attributes: (main) => ({ Bucket: main('bucket') }),
});
