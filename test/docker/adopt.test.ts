import { expect, it } from 'vitest';
import { exported, reply } from '../support/cloudify-export.js';
import { describeWith } from '../support/programs.js';
import { StandInEngine } from './engine.js';
import { after, blueprintOf, filesNode, onEngine, outputsOf, projectOf } from './setting.js';

describeWith(['docker'], 'a container that Cloudify has run', () => {
  it('is adopted with its name, log and files, and does not run again', async () => {
    const engine = await StandInEngine.start();
    const project = projectOf({}, { 'site.txt': 'a', 'made/site.txt': 'a' });
    const made = {
      name: 'brave_turing',
      Image: 'job:1',
      Cmd: ['ls'],
      Env: ['A=b'],
      HostConfig: { NetworkMode: 'default', RestartPolicy: { Name: 'no' } },
    };
    engine.containers.set('c9', made);
    const container_args = {
      command: 'ls',
      environment: { A: 'b' },
      labels: { tier: 'batch' },
      volumes: ['/work'],
      volumes_mapping: [{ get_attribute: ['files', 'destination'] }],
    };
    const nodes = {
      image: onEngine(engine.port, 'image', { tag: 'job:1', image_content: 'FROM alpine' }),
      files: filesNode({ source: 'site.txt' }),
      job: onEngine(
        engine.port,
        'container',
        { image_tag: 'job:1', container_args },
        after('image', 'files'),
      ),
    };
    project.write('blueprint.yaml', blueprintOf(nodes, outputsOf('job', 'run_result')));
    const instances = [
      exported('image_aaaaaa'),
      exported('files_bbbbbb', { destination: project.path('made') }),
      exported('job_cccccc', { container: 'c9', run_result: 'listed\n' }),
    ];
    project.write('instances.json', reply(instances));
    await project.must('adopt', 'instances.json', '--skip', 'docker_image.image');
    expect(await project.actions()).toEqual({
      'topoplan_file.image["Dockerfile"]': 'create',
      'docker_image.image': 'create',
    });
    await project.apply();
    expect(await project.output('run_result')).toBe('listed\n');
    await project.must('destroy', '--yes');
    expect([engine.containers.size, project.has('made')]).toEqual([0, false]);
  });
});
