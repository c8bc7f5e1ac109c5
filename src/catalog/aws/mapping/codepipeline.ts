import type { Expression } from '../../../model/expression.js';
import { isList, isMap, member } from '../../../model/value.js';
import { computed, snakeCased, type FieldTable } from '../../cloud/field-table.js';
import type { AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

/** Each artifact is a map that has only a name. */
function artifactNames(artifacts: Expression): Expression {
  return computed(
    (list) =>
      isList(list) ? list.map((it) => (isMap(it) ? (member(it, 'name') ?? null) : it)) : list,
    artifacts,
  );
}

const action: FieldTable = {
  ...snakeCased('name runOrder configuration roleArn region namespace timeoutInMinutes'),
  actionTypeId: { fields: snakeCased('category owner provider version') },
  inputArtifacts: { to: 'input_artifacts', convert: artifactNames },
  outputArtifacts: { to: 'output_artifacts', convert: artifactNames },
};

export const codePipeline: AwsTypes = {
  'codepipeline.Pipeline': regular({
    resource: 'aws_codepipeline',
    tested: 'planned',
    notes: 'The operation start_pipeline_execution is not supported.',
    id: 'name',
    fields: {
      tags: tagsRule,
      pipeline: {
        fields: {
          ...snakeCased('name roleArn pipelineType executionMode'),
          version: { ignored: 'CodePipeline counts the versions itself.' },
          artifactStore: {
            to: 'artifact_store',
            fields: {
              ...snakeCased('type location'),
              encryptionKey: { to: 'encryption_key', fields: snakeCased('id type') },
            },
          },
          variables: { to: 'variable', fields: snakeCased('name defaultValue description') },
          stages: {
            to: 'stage',
            fields: { name: 'name', actions: { to: 'action', fields: action } },
          },
        },
      },
    },
    attributes: (main) => ({ name: main('name') }),
  }),
};
