import { failure } from '../../../model/diagnostic.js';
import { Call, type Expression, type ExpressionMap } from '../../../model/expression.js';
import { isList, isMap, mapOf, type Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed, snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { isEmpty, preview } from '../../written/preview.js';
import { asJson } from './json-text.js';
import { namedById } from './naming.js';
import type { AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

const fields: FieldTable = {
  ...snakeCased('Capabilities DisableRollback OnFailure TimeoutInMinutes'),
  StackName: 'name',
  TemplateBody: asJson('template_body'),
  TemplateURL: 'template_url',
  StackPolicyBody: asJson('policy_body'),
  StackPolicyURL: 'policy_url',
  NotificationARNs: 'notification_arns',
  RoleARN: 'iam_role_arn',
  Tags: tagsRule,
  EnableTerminationProtection: { only: [false] },
  ClientRequestToken: { ignored: 'The provider makes a token for each request.' },
};

/** Where the keys are plain text already, a value that is secret or not known hides no other. */
function parametersOf(request: Fields): Expression {
  const entries = request.items('Parameters').map((item) => {
    const value = item.take('ParameterValue');
    return [item.take('ParameterKey'), isEmpty(value) ? '' : value] as const;
  });
  const named = entries.flatMap(([key, value]) => {
    const name = preview(key);
    return typeof name === 'string' ? [[name, value] as const] : [];
  });
  if (entries.length === 0) return null;
  return named.length === entries.length ? mapOf(named) : computed(parameterMap, entries);
}

function parameterMap(entries: Value): Value {
  return mapOf(
    (isList(entries) ? entries : []).map((entry) => {
      const [key, value = ''] = isList(entry) ? entry : [];
      if (typeof key === 'string' && !isMap(value)) return [key, value] as const;
      throw failure('invalid-property', 'A parameter needs a ParameterKey and a ParameterValue.');
    }),
  );
}

/** A blueprint may bind the task to a later operation too, and give its request only there. */
function stackInputs(node: CloudNode, inputs: ExpressionMap): ExpressionMap {
  const later = node.inputsOf('create').find((it) => it.has('resource_config'));
  const isLater = later !== undefined && node.config.keys.length === 0;
  const request = isLater ? later.nested('resource_config') : node.config;
  return namedById(node, {
    ...inputs,
    ...(isLater && translate(request, fields)),
    parameters: parametersOf(request),
  });
}

const stack = regular({
  resource: 'aws_cloudformation_stack',
  tested: 'applied',
  notes:
    'Outputs are in the order of their keys, where AWS promises none: read outputs_items by key if there are several. ' +
    'AWS hides the value of a NoEcho parameter, so name it in ignore_changes. minimum_wait_time is not waited for. ' +
    'Drift inside the stack is not detected, and a stack that exists already is not taken over.',
  fields,
  name: 'name',
  id: 'name',
  arn: 'id',
  lookUp: 'name',
  inputs: stackInputs,
  attributes: (main) => ({
    StackId: main('id'),
    StackName: main('name'),
    Outputs: new Call('stack_outputs', [main('outputs')]),
    outputs_items: main('outputs'),
  }),
});

export const cloudFormation: AwsTypes = {
  'CloudFormation.Stack': {
    ...stack,
    build(node) {
      // These copy the stack's description into runtime properties, as each refresh does here.
      node.inputsOf('start', 'pull');
      for (const inputs of node.inputsOf('create', 'delete')) inputs.ignore('minimum_wait_time');
      return stack.build(node);
    },
  },
};
