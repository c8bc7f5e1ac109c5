import { blueprint, Project } from './project.js';

const body = `
inputs:
  word: { default: first-default }
node_templates:
  one: &talker
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        create: { implementation: talk.sh, inputs: { word: { get_input: word } } }
  two: *talker
outputs:
  said: { value: { get_input: word } }
`;

/** Two nodes whose script logs an input, and then runs the file `then.sh` if there is one. */
export function talker(): Project {
  const project = new Project({
    'blueprint.yaml': blueprint([], body),
    'talk.sh': `echo "said $word"; echo "$word $(ctx instance id)" >> said
if [ -e then.sh ]; then . ./then.sh; fi`,
  });
  project.environment['USER'] = 'ada';
  return project;
}
