import { blueprint, finished, until, type Project } from '../support/project.js';

const job = (more = ''): string => `
  job:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        create: { implementation: create.sh, inputs: { token: { get_secret: token } } }
        delete: delete.sh${more}
outputs: { kept: { value: { get_attribute: [job, kept] } } }
`;

export const sceneFiles = {
  'topoplan.yaml': 'name: shop\n',
  'create.sh': `echo created; echo create >> ran; ctx instance runtime-properties kept "<$token>"
while [ -e hold ]; do sleep 0.02; done`,
  'delete.sh': 'echo delete >> ran',
  'scripts.yaml': blueprint([], `node_templates:${job()}`),
  'blueprint.yaml': blueprint(
    ['random'],
    `inputs: { length: { default: 4 } }\nnode_templates:${job(`
  id: { type: random_id, properties: { byte_length: { get_input: length } } }
  password: { type: random_password, properties: { length: 12 } }`)}`,
  ),
};

/**
 * Leaves one of everything that topoplan stores: a secret, a deployment with two revisions and its
 * export, a journal of a killed run, a file of unrecorded results, a saved plan and a lock file.
 */
export async function playScene(ours: Project): Promise<void> {
  await ours.must('init');
  await ours.feed('made-up-token', 'secrets', 'set', 'token');
  await ours.apply('-i', 'length=2');
  await ours.apply();
  ours.write('export.json', await ours.must('state', 'export'));
  await ours.apply('scripts.yaml', '-d', 'saved');
  await ours.must('plan', 'scripts.yaml', '-d', 'saved', '--replace', 'job', '--out', 'saved.plan');

  await ours.apply('scripts.yaml', '-d', 'unrecorded');
  for (const deployment of ['killed', 'unrecorded']) {
    const again = deployment === 'killed' ? [] : ['--replace', 'job'];
    ours.takeLines('ran');
    ours.write('hold', '');
    const child = ours.start('apply', 'scripts.yaml', '--yes', '-d', deployment, ...again);
    const ended = finished(child);
    await until(() => ours.read('ran').includes('create'));
    const { lock } = await ours.json<{ lock: { id: string } }>('status', '-d', deployment);
    await ours.must('unlock', lock.id, '--force', '-d', deployment);
    if (deployment === 'killed') child.kill('SIGKILL');
    ours.remove('hold');
    await ended;
  }
  ours.remove('ran');
}
