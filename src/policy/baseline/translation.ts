import type { Json, Resource } from '../kit/index.js';
import { asWritten, Field, type Spelling } from './field.js';

/** The Pulumi types whose Terraform name does not follow from their module and name. */
const irregularTypes = new Map([
  ['ec2/instanceMetadataDefaults', 'aws_ec2_instance_metadata_defaults'],
  ['rds/clusterSnapshot', 'aws_db_cluster_snapshot'],
  ['rds/instance', 'aws_db_instance'],
  ['rds/snapshot', 'aws_db_snapshot'],
  ['rds/snapshotCopy', 'aws_db_snapshot_copy'],
  ['s3/bucketAclV2', 'aws_s3_bucket_acl'],
  ['s3/bucketObjectv2', 'aws_s3_object'],
  ['s3/bucketV2', 'aws_s3_bucket'],
]);

/** The Terraform type that a Pulumi token stands for. Any other type comes back as it is. */
export const terraformType = remembered((type: string): string => {
  const [, provider, module, name = ''] = /^(\w+):(\w+)\/(\w+):\w+$/.exec(type) ?? [];
  // Our own exports put every type in the module `index`.
  if (module === 'index') return `${provider}_${snakeCase(name)}`;
  if (provider !== 'aws') return type;
  const prefix = module === 'ec2' ? 'aws' : `aws_${module}`;
  return irregularTypes.get(`${module}/${name}`) ?? `${prefix}_${snakeCase(name)}`;
});

/** Pulumi writes names in camel case, and makes those of most lists plural. */
const pulumiSpelling = spellingOf((name) => {
  const camel = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return [camel, `${camel}s`, camel.replace(/y$/, 'ies')];
});

/** The Kubernetes provider writes the API's names in snake case, and its blocks in the singular. */
export const kubernetesProviderSpelling = spellingOf((name) => {
  const snake = snakeCase(name);
  return [snake, snake.replace(/s$/, '')];
});

/** A resource's values, to be read by Terraform's names. */
export function fieldsOf(resource: Resource, values: Json): Field {
  const isBridged = resource.type.startsWith('aws:') && !resource.type.startsWith('aws:index/');
  return new Field(resource, values, isBridged ? pulumiSpelling : asWritten);
}

/** From the keys that a name may have, the usual one first. */
function spellingOf(keysOf: (name: string) => readonly [string, ...string[]]): Spelling {
  const candidatesOf = remembered(keysOf);
  return (name, object) => {
    const keys = candidatesOf(name);
    return keys.find((key) => Object.hasOwn(object, key)) ?? keys[0];
  };
}

function snakeCase(name: string): string {
  return name.replace(/[A-Z]+/g, (capitals) => `_${capitals.toLowerCase()}`);
}

/** There are few names, and each is asked for once a rule and resource. */
export function remembered<T>(translate: (name: string) => T): (name: string) => T {
  const results = new Map<string, T>();
  return (name) => {
    let result = results.get(name);
    if (result === undefined) results.set(name, (result = translate(name)));
    return result;
  };
}
