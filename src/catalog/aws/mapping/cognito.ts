import type { ImportId } from '../../../model/resource.js';
import { pythonText } from '../../../model/python-text.js';
import { member } from '../../../model/value.js';
import { snakeCased } from '../../cloud/field-table.js';
import { userPool } from './cognito-user-pool.js';
import type { AwsTypes } from './node.js';
import { regular } from './regular.js';

function withinPool(separator: string): ImportId {
  return ({ inputs, property }) =>
    [member(inputs, 'user_pool_id') ?? null, property('aws_resource_id')]
      .map(pythonText)
      .join(separator);
}

const client = regular({
  resource: 'aws_cognito_user_pool_client',
  tested: 'applied',
  arn: null,
  fields: {
    ...snakeCased(
      'UserPoolId GenerateSecret RefreshTokenValidity AccessTokenValidity IdTokenValidity',
      'AuthSessionValidity ReadAttributes WriteAttributes ExplicitAuthFlows DefaultRedirectURI',
      'SupportedIdentityProviders PreventUserExistenceErrors EnableTokenRevocation',
      'EnablePropagateAdditionalUserContextData',
    ),
    ClientName: 'name',
    CallbackURLs: 'callback_urls',
    LogoutURLs: 'logout_urls',
    AllowedOAuthFlows: 'allowed_oauth_flows',
    AllowedOAuthScopes: 'allowed_oauth_scopes',
    AllowedOAuthFlowsUserPoolClient: 'allowed_oauth_flows_user_pool_client',
    TokenValidityUnits: {
      to: 'token_validity_units',
      fields: snakeCased('AccessToken IdToken RefreshToken'),
    },
    AnalyticsConfiguration: {
      to: 'analytics_configuration',
      fields: snakeCased('ApplicationId ApplicationArn RoleArn ExternalId UserDataShared'),
    },
  },
  lookUp: (node, id) =>
    node.lookUp('aws_cognito_user_pool_client', {
      client_id: id,
      user_pool_id: node.config.take('UserPoolId'),
    }),
  importId: withinPool('/'),
  attributes: (main) => ({
    create_response: {
      UserPoolClient: {
        ClientId: main('id'),
        ClientName: main('name'),
        ClientSecret: main('client_secret'),
        UserPoolId: main('user_pool_id'),
      },
    },
  }),
});

const identityProvider = regular({
  resource: 'aws_cognito_identity_provider',
  tested: 'applied',
  notes:
    'Cognito adds members of its own to ProviderDetails. Write them too, or name provider_details in ignore_changes.',
  id: 'provider_name',
  arn: null,
  fields: snakeCased(
    'UserPoolId ProviderName ProviderType ProviderDetails AttributeMapping IdpIdentifiers',
  ),
  importId: withinPool(':'),
  attributes: (main) => ({
    create_response: {
      IdentityProvider: {
        UserPoolId: main('user_pool_id'),
        ProviderName: main('provider_name'),
        ProviderType: main('provider_type'),
      },
    },
  }),
});

const identityPool = regular({
  resource: 'aws_cognito_identity_pool',
  tested: 'planned',
  notes: 'The roles that set_identity_pool_roles gives it are one resource, of one of their nodes.',
  fields: {
    ...snakeCased(
      'IdentityPoolName AllowUnauthenticatedIdentities AllowClassicFlow DeveloperProviderName',
      'SupportedLoginProviders',
    ),
    OpenIdConnectProviderARNs: 'openid_connect_provider_arns',
    SamlProviderARNs: 'saml_provider_arns',
    IdentityPoolTags: 'tags',
    CognitoIdentityProviders: {
      to: 'cognito_identity_providers',
      fields: snakeCased('ProviderName ClientId ServerSideTokenCheck'),
    },
  },
});

export const cognito: AwsTypes = {
  'cognitoidp.UserPool': userPool,
  'cognitoidp.UserPoolClient': client,
  'cognitoidp.IdentityProvider': identityProvider,
  'cognito.IdentityPool': identityPool,
};
