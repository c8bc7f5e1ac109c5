import type { Context, Objection } from '../kit/index.js';
import type { Field } from './field.js';
import { hasRegionalSetting, ruleOf } from './rule.js';

export const imdsv1 = ruleOf({
  level: 'advisory',
  description: 'Instances give out their credentials only to callers with a session token.',
  checks: {
    aws_instance: instance,
    aws_spot_instance_request: instance,
    aws_launch_template: tokensOf,
    aws_launch_configuration: tokensOf,
    aws_ec2_instance_metadata_defaults: optionalTokens,
  },
});

/** What an instance leaves unset comes from its launch template, which is checked itself. */
function instance(values: Field, context: Context): Objection[] {
  if (values.get('launch_template').isUnset) return tokensOf(values, context);
  return optionalTokens(values.get('metadata_options'));
}

function tokensOf(values: Field, context: Context): Objection[] {
  const options = values.get('metadata_options');
  const tokens = options.get('http_tokens');
  if (!tokens.isUnset || isOff(options)) return optionalTokens(options);
  const isRequired = (defaults: Field): boolean => defaults.get('http_tokens').text === 'required';
  if (hasRegionalSetting(values, context, 'aws_ec2_instance_metadata_defaults', isRequired)) {
    return [];
  }
  const reason =
    'The image or the account decides whether IMDSv1 is on. Set http_tokens to "required" in metadata_options.';
  return [tokens.objection(reason)];
}

function optionalTokens(options: Field): Objection[] {
  const tokens = options.get('http_tokens');
  if (tokens.text !== 'optional' || isOff(options)) return [];
  const reason =
    'With IMDSv1, a forged request can read the role\'s credentials. Set this to "required".';
  return [tokens.objection(reason)];
}

function isOff(options: Field): boolean {
  const endpoint = options.get('http_endpoint');
  return endpoint.text === 'disabled' || endpoint.isAwaited;
}
