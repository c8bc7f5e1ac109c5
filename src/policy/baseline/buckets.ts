import type { Context, Level, Objection } from '../kit/index.js';
import type { Field } from './field.js';
import { publicGrantsOf } from './policy-document.js';
import { allOfType, perContext, ruleOf, type Check } from './rule.js';
import { fieldsOf } from './translation.js';

const advice = 'Make it private, and serve public content through a CDN or signed URLs.';

/** AWS's "authenticated users" are those of every account, and Google's of every Google account. */
const awsEveryone =
  /^(?:public-read|public-read-write|authenticated-read)$|\/(?:All|Authenticated)Users$/;
const googleEveryone =
  /(?:^|:)all(?:Authenticated)?Users$|^(?:publicRead|publicReadWrite|authenticatedRead)$/;

const cannedAcl: Check = (owner, context) => awsAcls(owner, [owner.get('acl')], context);

export const publicBucket = ruleOf({
  level: 'mandatory',
  description: 'No bucket can be read or written by everyone.',
  checks: {
    aws_s3_bucket: (bucket, context) => {
      const grantees = bucket
        .get('grant')
        .items()
        .map((grant) => grant.get('uri'));
      return [
        ...awsAcls(bucket, [bucket.get('acl'), ...grantees], context),
        ...awsPolicy(bucket, context),
      ];
    },
    aws_s3_bucket_acl: (acl, context) => {
      const grants = acl.get('access_control_policy').get('grant').items();
      const grantees = grants.map((grant) => grant.get('grantee').get('uri'));
      return awsAcls(acl, [acl.get('acl'), ...grantees], context);
    },
    aws_s3_object: cannedAcl,
    aws_s3_bucket_object: cannedAcl,
    aws_s3_bucket_policy: awsPolicy,
    aws_s3_bucket_public_access_block: switchedOff,
    aws_s3_account_public_access_block: switchedOff,
    azurerm_storage_container: admits(/^(?:blob|container)$/, 'container_access_type'),
    google_storage_bucket_access_control: admits(googleEveryone, 'entity'),
    google_storage_default_object_access_control: admits(googleEveryone, 'entity'),
    google_storage_bucket_acl: admits(googleEveryone, 'predefined_acl', 'role_entity'),
    google_storage_bucket_iam_binding: admits(googleEveryone, 'members'),
    google_storage_bucket_iam_member: admits(googleEveryone, 'member'),
    google_storage_bucket_iam_policy: admits(/"all(?:Authenticated)?Users"/, 'policy_data'),
    openstack_objectstorage_container_v1: admits(
      /(?:^|,)\s*(?:\.r:\*|\*:\*)\s*(?:,|$)/,
      'container_read',
      'container_write',
    ),
  },
});

function admits(everyone: RegExp, ...names: string[]): Check {
  return (owner) =>
    names
      .map((name) => owner.get(name))
      .filter((field) => field.texts.some((text) => everyone.test(text)))
      .map((field) => field.objection(`This opens the bucket to everyone. ${advice}`));
}

/** Once applied, a canned ACL also shows as grants, so only the first of these is reported. */
function awsAcls(owner: Field, grantees: readonly Field[], context: Context): Objection[] {
  const open = grantees.find(({ text = '' }) => awsEveryone.test(text));
  if (!open) return [];
  const isHeld = isBlocked(owner, 'ignore_public_acls', context);
  return [publicAccess(open, 'This ACL', isHeld, 'mandatory')];
}

function awsPolicy(owner: Field, context: Context): Objection[] {
  const policy = owner.get('policy');
  return publicGrantsOf(policy).map(({ label, level }) =>
    publicAccess(policy, label, isBlocked(owner, 'restrict_public_buckets', context), level),
  );
}

function publicAccess(field: Field, subject: string, isHeld: boolean, level: Level): Objection {
  if (!isHeld) return field.objection(`${subject} gives access to everyone. ${advice}`, level);
  const reason = `${subject} would give access to everyone, but for a public access block. Remove it.`;
  return field.objection(reason, 'advisory');
}

/** Advisory, since it takes an ACL or a policy as well to make a bucket public. */
function switchedOff(block: Field): Objection[] {
  const names = [
    'block_public_acls',
    'block_public_policy',
    'ignore_public_acls',
    'restrict_public_buckets',
  ];
  const off = names
    .map((name) => block.get(name))
    .filter((flag) => !flag.isTrue && !flag.isUnknown);
  const list = off.map(({ path }) => path.join('.')).join(', ');
  const reason = `This block lets buckets be made public. Set ${list} to true.`;
  return off.slice(0, 1).map((flag) => flag.objection(reason, 'advisory'));
}

function isBlocked(owner: Field, flag: string, context: Context): boolean {
  const blocks = [
    ...allOfType(context, 'aws_s3_account_public_access_block'),
    ...bucketKeysOf(owner, context).flatMap((key) => blocksByBucket(context).get(key) ?? []),
  ];
  return blocks.some((block) => block.get(flag).isTrue);
}

/** S3 allows a bucket one block. */
const blocksByBucket = perContext((context) => {
  const blocks = allOfType(context, 'aws_s3_bucket_public_access_block');
  return new Map(
    blocks.flatMap((block) => bucketKeysOf(block, context).map((key) => [key, block])),
  );
});

/** What tells which bucket is meant: its name and, as that may be unknown, its address. */
function bucketKeysOf(owner: Field, context: Context): string[] {
  const name = owner.get('bucket');
  const sources = name.isUnknown ? name.sources : [];
  const buckets = [owner.resource.address, ...sources].flatMap((address) => {
    const resource = context.byAddress(address);
    return resource?.type === 'aws_s3_bucket' ? [resource] : [];
  });
  // A reference to one of several instances may name them all, which tells nothing.
  const [bucket] = buckets.length === 1 ? buckets : [];
  const values = bucket && fieldsOf(bucket, bucket.after);
  return [
    ...name.texts,
    ...(values ? [values.resource.address, ...values.get('bucket').texts] : []),
  ];
}
