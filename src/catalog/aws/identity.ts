import { combine } from '../declare/combination.js';
import { root } from '../declare/names.js';
import { anyList, each } from '../declare/properties.js';
import { client, configInputs, service, usual, type ServiceType } from './service.js';

const unprepared = 'create delete';

/** A relationship does the work; the node only holds the settings. */
const settingsOnly = {
  from: root,
  operations: '',
  irregular: (tasks) => tasks('configure', configInputs),
} satisfies Partial<ServiceType>;

const lambdaTrust = {
  Version: '2012-10-17',
  Statement: [
    { Effect: 'Allow', Principal: { Service: 'lambda.amazonaws.com' }, Action: 'sts:AssumeRole' },
  ],
};

const iam = service('iam', {
  User: {
    module: 'user',
    config: { ...each('string?', 'UserName Path PermissionsBoundary'), Tags: anyList },
    operations: unprepared,
  },
  Group: {
    module: 'group',
    config: { GroupName: ['string', 'cfy_CloudifyGroup'], Path: 'string?' },
    operations: unprepared,
  },
  Role: {
    module: 'role',
    properties: { policy_arns: ['list', []] },
    config: {
      RoleName: ['string', 'cfy_lambdarole'],
      Path: 'string?',
      AssumeRolePolicyDocument: ['any', lambdaTrust],
    },
    operations: 'precreate create delete',
  },
  RolePolicy: {
    module: 'role_policy',
    config: each('string?', 'RoleName PolicyName PolicyDocument'),
    operations: unprepared,
  },
  Policy: {
    module: 'policy',
    config: {
      ...each('string', 'PolicyName PolicyDocument'),
      ...each('string?', 'Path Description'),
    },
    operations: unprepared,
  },
  InstanceProfile: {
    module: 'instance_profile',
    config: { InstanceProfileName: ['string', 'cfy_iam_user_instance_profile'], Path: 'string' },
    operations: unprepared,
  },
  AccessKey: { ...settingsOnly, module: 'access_key' },
  LoginProfile: {
    ...settingsOnly,
    module: 'login_profile',
    properties: client,
    config: { UserName: 'string?', Password: 'string?', PasswordResetRequired: 'boolean?' },
  },
});

const userPools = {
  UserPool: {
    module: 'user_pool',
    needsConfig: true,
    config: {
      ...each('string', 'PoolName MfaConfiguration'),
      ...each(
        'string?',
        'SmsVerificationMessage SmsAuthenticationMessage',
        'EmailVerificationMessage EmailVerificationSubject',
      ),
      ...each('list?', 'AutoVerifiedAttributes AliasAttributes UsernameAttributes Schema'),
      ...each(
        'dict?',
        'Policies LambdaConfig VerificationMessageTemplate UserAttributeUpdateSettings',
        'DeviceConfiguration EmailConfiguration SmsConfiguration UsernameConfiguration',
        'UserPoolTags UserPoolAddOns AdminCreateUserConfig AccountRecoverySetting',
      ),
    },
  },
  UserPoolClient: {
    module: 'user_pool_client',
    needsConfig: true,
    config: {
      ...each('string', 'UserPoolId ClientName'),
      ...each('string?', 'DefaultRedirectURI PreventUserExistenceErrors'),
      ...each(
        'boolean?',
        'GenerateSecret AllowedOAuthFlowsUserPoolClient EnableTokenRevocation',
        'EnablePropagateAdditionalUserContextData',
      ),
      ...each(
        'integer?',
        'RefreshTokenValidity AccessTokenValidity IdTokenValidity AuthSessionValidity',
      ),
      ...each(
        'list?',
        'ReadAttributes CallbackURLs LogoutURLs SupportedIdentityProviders',
        'ExplicitAuthFlows AllowedOAuthFlows AllowedOAuthScopes',
      ),
      ...each('dict?', 'TokenValidityUnits AnalyticsConfiguration'),
    },
  },
  IdentityProvider: {
    module: 'identity_provider',
    needsConfig: true,
    config: {
      ...each('string', 'UserPoolId ProviderName ProviderType'),
      ProviderDetails: 'dict',
      AttributeMapping: 'dict?',
      IdpIdentifiers: 'list?',
    },
  },
};

export const identity = combine(
  iam,
  service('cognitoidp', userPools, 'cognito'),
  service('cognito', {
    IdentityPool: {
      module: 'identity_pool',
      needsConfig: true,
      config: {
        IdentityPoolName: 'string',
        AllowUnauthenticatedIdentities: 'boolean',
        AllowClassicFlow: 'boolean?',
        DeveloperProviderName: 'string?',
        ...each('list?', 'OpenIdConnectProviderARNs CognitoIdentityProviders SamlProviderARNs'),
        ...each('dict?', 'SupportedLoginProviders IdentityPoolTags'),
      },
    },
  }),
  service('kms', {
    CustomerMasterKey: { module: 'key', operations: `${usual} start=enable stop=disable` },
    Alias: { module: 'alias' },
    Grant: { module: 'grant' },
  }),
);
