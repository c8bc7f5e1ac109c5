import { Call } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { translate, unsupported, type FieldTable } from '../../cloud/field-table.js';
import { peek } from '../../written/preview.js';
import { settingsOfTarget } from './client-config.js';
import { asJson } from './json-text.js';
import { aws } from './node.js';

const resource = 'aws_lambda_invocation';

const fields: FieldTable = {
  Payload: asJson('input'),
  Qualifier: 'qualifier',
  InvocationType: { only: ['RequestResponse'] },
  LogType: { only: ['None'] },
  FunctionName: { ignored: 'The related function is the one that is called.' },
};

export const invocation: CloudType = {
  resource,
  creation: 'configure',
  deletion: null,
  tested: 'planned',
  tables: [{ type: resource, fields }],
  notes:
    'The function is called at creation, and again when the payload changes or after adoption. ' +
    'An error in the function fails the apply. Of the reply, output has StatusCode and Payload, whose body stays text.',
  build(node) {
    node.properties.ignore('resource_encoding');
    const links = node
      .linksRunning('attach_to', 'detach_from')
      .filter(({ target }) => target.is(aws('lambda.Function')));
    const shared = translate(node.config, fields);
    for (const { target, inputs } of links) {
      const request = inputs.has('resource_config')
        ? inputs.nested('resource_config')
        : node.config;
      if (request.has('Payload') && typeof peek(request.peek('Payload')) === 'string') {
        const hint = 'As text, it names a file on the manager. Write the payload as a map.';
        throw unsupported(request.written('Payload'), hint);
      }
      const call = node.resource(
        resource,
        {
          input: '{}',
          ...(request === node.config ? shared : translate(request, fields)),
          function_name: target.attribute('aws_resource_id'),
        },
        {
          part: target.key,
          // The plugin calls with the function's credentials: this type has none of its own.
          settings: settingsOfTarget(target),
          // The last part is a digest of the result, which the provider does not check.
          importId: ({ inputs: given }) =>
            [given['function_name'] ?? null, given['qualifier'] ?? '$LATEST', '0'.repeat(32)]
              .map(pythonText)
              .join(','),
        },
      );
      const Payload = new Call('json_or_text', [call('result')]);
      node.give({ output: { StatusCode: 200, Payload } });
    }
  },
};
