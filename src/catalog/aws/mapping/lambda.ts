import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { failure } from '../../../model/diagnostic.js';
import { isExpressionMap, type Expression, type ExpressionMap } from '../../../model/expression.js';
import { isUrl } from '../../../model/files.js';
import { pythonText } from '../../../model/python-text.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased, unsupported } from '../../cloud/field-table.js';
import { earlyText } from '../../written/written.js';
import { withRelatedIds } from './id-list.js';
import { invocation } from './lambda-invocation.js';
import { aws, implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';

/** The provider uploads the file itself. Its digest makes an edit to it an update. */
async function archiveOf({ config, context }: CloudNode): Promise<ExpressionMap> {
  const code = config.nested('Code');
  if (!code.has('ZipFile')) return {};
  const written = code.written('ZipFile');
  const path = earlyText(written);
  if (path === undefined) return { filename: written.value };
  const filename = isUrl(path) ? path : context.projectPath(path);
  if (isUrl(filename)) {
    throw unsupported(written, 'It must be a file on this machine. Or give S3Bucket and S3Key.');
  }
  const bytes = (await context.files.readTree(posix.normalize(path)))?.[''];
  if (bytes === undefined) {
    throw failure('missing-file', `The file ${path} does not exist.`, written.locate());
  }
  return { filename, code_sha256: createHash('sha256').update(bytes, 'base64').digest('base64') };
}

/** Related subnets and security groups join those that are written. */
function networkOf(node: CloudNode, written: Expression): Expression {
  const withRelated = (name: string, type: string): Expression => {
    const own = isExpressionMap(written) ? (member(written, name) ?? null) : null;
    return withRelatedIds(node, own, type);
  };
  const subnets = withRelated('subnet_ids', 'ec2.Subnet');
  const groups = withRelated('security_group_ids', 'ec2.SecurityGroup');
  if (subnets === null && groups === null) return null;
  return {
    ...(isExpressionMap(written) && written),
    subnet_ids: subnets,
    security_group_ids: groups,
  };
}

const lambdaFunction = regular({
  resource: 'aws_lambda_function',
  tested: 'applied',
  notes: 'ZipFile is a file of the blueprint, which is uploaded from where it lies at apply.',
  id: 'function_name',
  name: 'function_name',
  lookUp: 'function_name',
  fields: {
    ...snakeCased(
      'FunctionName Runtime Role Handler Description Timeout MemorySize Publish PackageType',
      'KMSKeyArn Tags Layers Architectures CodeSigningConfigArn',
    ),
    Code: { fields: snakeCased('S3Bucket S3Key S3ObjectVersion ImageUri') },
    VpcConfig: {
      fields: {
        SubnetIds: 'vpc_config.subnet_ids',
        SecurityGroupIds: 'vpc_config.security_group_ids',
        Ipv6AllowedForDualStack: 'vpc_config.ipv6_allowed_for_dual_stack',
      },
    },
    Environment: { to: 'environment', fields: snakeCased('Variables') },
    DeadLetterConfig: { to: 'dead_letter_config', fields: snakeCased('TargetArn') },
    TracingConfig: { to: 'tracing_config', fields: snakeCased('Mode') },
    EphemeralStorage: { to: 'ephemeral_storage', fields: snakeCased('Size') },
    FileSystemConfigs: { to: 'file_system_config', fields: snakeCased('Arn LocalMountPath') },
    ImageConfig: { to: 'image_config', fields: snakeCased('EntryPoint Command WorkingDirectory') },
    LoggingConfig: {
      to: 'logging_config',
      fields: snakeCased('LogFormat LogGroup ApplicationLogLevel SystemLogLevel'),
    },
  },
  inputs: async (node, inputs) => ({
    ...inputs,
    ...(await archiveOf(node)),
    role: implied(node, 'iam.Role', 'aws_resource_arn') ?? inputs['role'] ?? null,
    vpc_config: networkOf(node, inputs['vpc_config'] ?? null),
  }),
  attributes: (main) => ({
    vpc_config: {
      VpcId: main('vpc_config', 0, 'vpc_id'),
      SubnetIds: main('vpc_config', 0, 'subnet_ids'),
      SecurityGroupIds: main('vpc_config', 0, 'security_group_ids'),
    },
  }),
});

const permission = regular({
  resource: 'aws_lambda_permission',
  idleTasks: 'prepare_assoc detach_from',
  tested: 'applied',
  id: 'statement_id',
  arn: 'statement_id',
  name: 'statement_id',
  fields: snakeCased(
    'FunctionName StatementId Action Principal SourceArn SourceAccount EventSourceToken Qualifier',
    'PrincipalOrgID FunctionUrlAuthType',
  ),
  // A sole related function wins over the one that is written.
  inputs(node, inputs) {
    const [only, ...others] = node.related(aws('lambda.Function'));
    if (!only || others.length > 0) return inputs;
    return { ...inputs, function_name: only.attribute('aws_resource_id') };
  },
  importId({ inputs, property }) {
    const name = [inputs['function_name'], inputs['qualifier']].flatMap((it) => it ?? []);
    return `${name.map(pythonText).join(':')}/${pythonText(property('aws_resource_id'))}`;
  },
});

export const lambda: AwsTypes = {
  'lambda.Function': lambdaFunction,
  'lambda.Invoke': invocation,
  'lambda.Permission': permission,
};
