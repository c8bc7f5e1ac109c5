import type { Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import { childrenOf } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { byInputs } from '../../cloud/import-ids.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isExternal, isExternalTarget } from '../../cloud/ownership.js';
import { earlyBoolean } from '../../written/written.js';
import { aws } from './node.js';

type Principal = 'role' | 'user' | 'group';

const byMembership: ImportId = ({ inputs }) =>
  [inputs['user'] ?? null, ...childrenOf(inputs['groups'] ?? null)].map(pythonText).join('/');

/** Adds what a principal's relationships attach to it, also where the principal is external. */
export function withLinks(principal: Principal, type: CloudType): CloudType {
  return {
    ...type,
    async build(node) {
      await type.build(node);
      const name = node.attributes.get('aws_resource_id') ?? null;
      for (const { target, inputs } of node.linksRunning('attach_to', 'detach_from')) {
        // The plugin leaves two external nodes as they are, unless it is forced.
        const isIdle =
          isExternal(node) &&
          isExternalTarget(target) &&
          earlyBoolean(inputs.written('force_operation')) !== true;
        if (!isIdle) link(node, principal, name, target);
      }
    },
  };
}

function link(node: CloudNode, principal: Principal, name: Expression, target: Neighbour): void {
  const part = target.key;
  const join = (user: Expression, group: Expression): void => {
    node.resource(
      'aws_iam_user_group_membership',
      { user, groups: [group] },
      { part, importId: byMembership },
    );
  };
  if (target.is(aws('iam.Policy'))) {
    node.resource(
      `aws_iam_${principal}_policy_attachment`,
      { [principal]: name, policy_arn: target.attribute('aws_resource_arn') },
      { part, importId: byInputs('/', principal, 'policy_arn') },
    );
  } else if (principal === 'user' && target.is(aws('iam.Group'))) {
    join(name, target.attribute('aws_resource_id'));
  } else if (principal === 'group' && target.is(aws('iam.User'))) {
    join(target.attribute('aws_resource_id'), name);
  } else if (principal === 'user' && target.is(aws('iam.AccessKey'), aws('iam.LoginProfile'))) {
    throw node.mistake(
      `A relationship from a user to its credential ${part} is not supported.`,
      'Relate the credential to the user, by iam.access_key.connected_to or iam.login_profile.connected_to.',
      'unsupported-operation',
    );
  }
}
