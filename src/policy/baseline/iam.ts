import type { Objection } from '../kit/index.js';
import type { Field } from './field.js';
import { grantsOf, publicGrantsOf, type Grant } from './policy-document.js';
import { ruleOf, type Check } from './rule.js';

const ownPolicy: Check = (owner) => wildcardsIn(owner.get('policy'));
const attachment: Check = (owner) => administrators(owner.get('policy_arn'));

export const wildcardIam = ruleOf({
  level: 'mandatory',
  description: 'No IAM policy allows everything.',
  checks: {
    aws_iam_policy: ownPolicy,
    aws_iam_role_policy: ownPolicy,
    aws_iam_user_policy: ownPolicy,
    aws_iam_group_policy: ownPolicy,
    aws_iam_role: (role) => [
      ...role
        .get('inline_policy')
        .items()
        .flatMap((inline) => wildcardsIn(inline.get('policy'))),
      ...administrators(role.get('managed_policy_arns')),
    ],
    aws_ssoadmin_permission_set_inline_policy: (set) => wildcardsIn(set.get('inline_policy')),
    aws_iam_policy_attachment: attachment,
    aws_iam_role_policy_attachment: attachment,
    aws_iam_user_policy_attachment: attachment,
    aws_iam_group_policy_attachment: attachment,
  },
});

export const openTrustPolicy = ruleOf({
  level: 'mandatory',
  description: 'No IAM role can be assumed by anyone.',
  checks: {
    aws_iam_role: (role) => {
      const policy = role.get('assume_role_policy');
      return grantsOf(policy).flatMap((grant) => openTrust(policy, grant));
    },
  },
});

export const publicResourcePolicy = ruleOf({
  level: 'mandatory',
  description: 'No queue, topic, key, secret, repository, vault or function is open to anyone.',
  checks: {
    aws_backup_vault_policy: publicPolicy,
    aws_cloudwatch_event_bus_policy: publicPolicy,
    aws_dynamodb_resource_policy: publicPolicy,
    aws_ecr_repository_policy: publicPolicy,
    aws_kms_key: publicPolicy,
    aws_kms_key_policy: publicPolicy,
    aws_secretsmanager_secret: publicPolicy,
    aws_secretsmanager_secret_policy: publicPolicy,
    aws_sns_topic: publicPolicy,
    aws_sns_topic_policy: publicPolicy,
    aws_sqs_queue: publicPolicy,
    aws_sqs_queue_policy: publicPolicy,
    aws_lambda_permission: publicFunction,
  },
});

function wildcardsIn(policy: Field): Objection[] {
  return grantsOf(policy).flatMap((grant) => {
    const breadth = breadthOf(grant);
    if (!breadth) return [];
    const reason = `${grant.label} allows ${breadth.words}. List the actions and resources that are needed.`;
    const isCertain = breadth.isTotal && grant.limits.length === 0;
    return [policy.objection(reason, isCertain ? grant.level : 'advisory')];
  });
}

function breadthOf(grant: Grant): { words: string; isTotal: boolean } | undefined {
  const { actions, hasNotAction, isOnEverything } = grant;
  if (actions.includes('*') || actions.includes('*:*')) {
    const words = isOnEverything ? 'every action on every resource' : 'every action';
    return { words, isTotal: isOnEverything };
  }
  if (!isOnEverything) return undefined;
  if (actions.includes('iam:*')) {
    return { words: 'all of IAM, and so can grant itself anything', isTotal: true };
  }
  if (hasNotAction) {
    return { words: 'all but the actions in NotAction, on every resource', isTotal: false };
  }
  if (grant.limits.length > 0 || !actions.some((action) => action.endsWith(':*'))) return undefined;
  return { words: "all of a service's actions on every resource", isTotal: false };
}

function administrators(arns: Field): Objection[] {
  if (!arns.texts.some((arn) => arn.endsWith(':iam::aws:policy/AdministratorAccess'))) return [];
  const reason = 'AdministratorAccess allows everything. Attach a policy with only what is needed.';
  return [arns.objection(reason, 'advisory')];
}

/** GitHub signs tokens for every repository, and whoever asks for one chooses its audience. */
const github = 'token.actions.githubusercontent.com';

function openTrust(policy: Field, grant: Grant): Objection[] {
  const { label, isForAnyone, federated, limits, level } = grant;
  if (isForAnyone && limits.length === 0) {
    const reason = `${label} lets any AWS account assume this role. Name the principals, or add a condition such as aws:PrincipalOrgID.`;
    return [policy.objection(reason, level)];
  }
  const trustsGithub = federated.some((provider) => provider.endsWith(`/${github}`));
  if (!trustsGithub || limits.some((key) => key !== `${github}:aud`)) return [];
  const reason = `${label} lets any GitHub repository assume this role. Add a condition on ${github}:sub.`;
  return [policy.objection(reason, level)];
}

function publicPolicy(owner: Field): Objection[] {
  const policy = owner.get('policy');
  return publicGrantsOf(policy).map(({ label, level }) =>
    policy.objection(
      `${label} gives access to anyone. Name the principals, or add a condition such as aws:SourceArn.`,
      level,
    ),
  );
}

/** Advisory, since a public function URL needs just such a permission. */
function publicFunction(permission: Field): Objection[] {
  const principal = permission.get('principal');
  const limits = ['source_arn', 'source_account', 'principal_org_id'];
  if (principal.text !== '*' || !limits.every((name) => permission.get(name).isUnset)) return [];
  const reason = 'Anyone may invoke this function. Name the principal, or set source_arn.';
  return [principal.objection(reason, 'advisory')];
}
