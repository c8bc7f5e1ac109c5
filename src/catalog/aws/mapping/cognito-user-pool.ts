import { snakeCased, type FieldRule } from '../../cloud/field-table.js';
import { regular } from './regular.js';

const block = (to: string, ...names: readonly string[]): FieldRule => ({
  to,
  fields: snakeCased(...names),
});

export const userPool = regular({
  resource: 'aws_cognito_user_pool',
  tested: 'applied',
  lookUp: 'user_pool_id',
  fields: {
    ...snakeCased(
      'MfaConfiguration AutoVerifiedAttributes AliasAttributes UsernameAttributes UserPoolTier',
      'SmsVerificationMessage SmsAuthenticationMessage EmailVerificationMessage',
      'EmailVerificationSubject DeletionProtection',
    ),
    PoolName: 'name',
    UserPoolTags: 'tags',
    Policies: {
      fields: {
        PasswordPolicy: block(
          'password_policy',
          'MinimumLength RequireUppercase RequireLowercase RequireNumbers RequireSymbols',
          'PasswordHistorySize TemporaryPasswordValidityDays',
        ),
      },
    },
    Schema: {
      to: 'schema',
      fields: {
        ...snakeCased('Name AttributeDataType DeveloperOnlyAttribute Mutable Required'),
        NumberAttributeConstraints: block('number_attribute_constraints', 'MinValue MaxValue'),
        StringAttributeConstraints: block('string_attribute_constraints', 'MinLength MaxLength'),
      },
    },
    LambdaConfig: block(
      'lambda_config',
      'PreSignUp CustomMessage PostConfirmation PreAuthentication PostAuthentication KMSKeyID',
      'DefineAuthChallenge CreateAuthChallenge VerifyAuthChallengeResponse PreTokenGeneration',
      'UserMigration',
    ),
    VerificationMessageTemplate: block(
      'verification_message_template',
      'SmsMessage EmailMessage EmailSubject EmailMessageByLink EmailSubjectByLink DefaultEmailOption',
    ),
    UserAttributeUpdateSettings: block(
      'user_attribute_update_settings',
      'AttributesRequireVerificationBeforeUpdate',
    ),
    DeviceConfiguration: block(
      'device_configuration',
      'ChallengeRequiredOnNewDevice DeviceOnlyRememberedOnUserPrompt',
    ),
    EmailConfiguration: {
      to: 'email_configuration',
      fields: {
        ...snakeCased('SourceArn ReplyToEmailAddress EmailSendingAccount ConfigurationSet'),
        From: 'from_email_address',
      },
    },
    SmsConfiguration: block('sms_configuration', 'SnsCallerArn ExternalId SnsRegion'),
    UsernameConfiguration: block('username_configuration', 'CaseSensitive'),
    UserPoolAddOns: block('user_pool_add_ons', 'AdvancedSecurityMode'),
    AdminCreateUserConfig: {
      to: 'admin_create_user_config',
      fields: {
        ...snakeCased('AllowAdminCreateUserOnly'),
        InviteMessageTemplate: block(
          'invite_message_template',
          'SMSMessage EmailMessage EmailSubject',
        ),
      },
    },
    AccountRecoverySetting: {
      to: 'account_recovery_setting',
      fields: { RecoveryMechanisms: block('recovery_mechanism', 'Priority Name') },
    },
  },
  attributes: (main) => ({
    create_response: { UserPool: { Id: main('id'), Arn: main('arn'), Name: main('name') } },
  }),
});
