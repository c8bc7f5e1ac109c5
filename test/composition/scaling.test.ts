import { expect, it } from 'vitest';
import { blueprint, Project } from '../support/project.js';
import { component, logScript, refused, scripted } from './projects.js';

const twice = 'instances: { deploy: 2 }';
const node = (name: string, more = ''): string =>
  `  ${name}: ${scripted('create delete', '""', more)}\n`;
const nodes = (...templates: string[]): string =>
  blueprint([], `node_templates:\n${templates.join('')}`);
const zone = 'capabilities: { zone: { value: north } }\n';

async function installed(main: string, inner: string): Promise<Project> {
  const ours = new Project({
    'blueprint.yaml': main,
    'log.sh': logScript,
    'inner/blueprint.yaml': inner,
    'inner/log.sh': logScript,
    'empty/blueprint.yaml': nodes('  none: { type: cloudify.nodes.Root }\n', zone),
  });
  await ours.apply();
  return ours;
}

it.each(['inner', 'empty'])(
  'scales up, but not down, while the removal of the Component %s is pending',
  async (folder) => {
    const whole = nodes(node('web', twice), `  shop: ${component(folder, 'id: shop')}\n`);
    const ours = await installed(whole, nodes(node('db'), zone));
    ours.write('blueprint.yaml', nodes(node('web', twice)));
    await ours.must('scale', 'web', '3', '--yes');
    expect(await refused(ours, 1, 'scale', 'web', '1', '--yes')).toContain(
      '"shop" is gone from the blueprint',
    );
    ours.write('blueprint.yaml', whole);
    expect(await ours.must('plan')).toBe('No changes.\n');
  },
);

it('does not carry out a removal inside the Component that it scales', async () => {
  const main = nodes(`  shop: ${component('inner', '', twice)}\n`);
  const ours = await installed(main, nodes(node('web'), node('db')));
  ours.write('inner/blueprint.yaml', nodes(node('web')));
  expect(await refused(ours, 1, 'scale', 'shop', '3', '--yes')).toContain(
    '"module.shop.db" is gone from the blueprint',
  );
});

it('takes no host from under a node whose removal is pending, and minds no other such node', async () => {
  const inside = 'relationships: [{ type: cloudify.relationships.contained_in, target: vm }]';
  const staying = [node('vm', twice), node('web', twice)];
  const ours = await installed(nodes(...staying, node('app', inside)), '');
  ours.write('blueprint.yaml', nodes(...staying));
  await ours.must('scale', 'web', '1', '--yes');
  expect(await refused(ours, 1, 'scale', 'vm', '1', '--yes')).toContain(
    '"app" is gone from the blueprint',
  );
  ours.write('blueprint.yaml', nodes(...staying, node('app', inside)));
  await ours.must('scale', 'vm', '0', '--yes');
  expect(await ours.addresses()).toEqual(['topoplan_operation.web']);
});

it('scales a Component down to none, with the Components inside it', async () => {
  const main = nodes(`  shop: ${component('inner', '', twice)}\n`);
  const ours = await installed(main, nodes(node('web'), `  part: ${component('../empty')}\n`));
  for (const count of ['1', '0']) {
    await ours.must('scale', 'shop', count, '--yes');
    expect(await ours.addresses()).toHaveLength(Number(count));
    expect(await ours.must('plan')).toBe('No changes.\n');
  }
});

it('keeps the counts that were set for a Component, and inside it, when state is moved', async () => {
  const ours = await installed(nodes(`  app: ${component('inner')}\n`), nodes(node('web')));
  await ours.must('scale', 'app', '2', '--yes');
  await ours.must('scale', 'module.app.web', '2', '--yes');
  ours.edit('blueprint.yaml', 'app:', 'shop:');
  await ours.must('state', 'mv', 'module.app', 'module.shop');
  expect(await ours.must('plan')).toBe('No changes.\n');
});

it.each([
  ['run', 'start', '--node', 'web'],
  ['heal', 'web', '--force-reinstall'],
  ['scale', 'web', '2'],
])('remembers a removed Component when %s deletes a deposed object', async (...words) => {
  const operations = `{ create: { implementation: log.sh, inputs: { note: one } }, start: log.sh, delete: delete.sh }`;
  const web = `  web: { type: cloudify.nodes.Root, lifecycle: { create_before_destroy: true }, interfaces: { cloudify.interfaces.lifecycle: ${operations} } }\n`;
  const shop = `  shop: ${component('inner', 'id: shop')}\n`;
  const ours = new Project({
    'blueprint.yaml': nodes(web, shop),
    'log.sh': logScript,
    'delete.sh': '#!/bin/sh\ntest -e mended\n',
    'inner/blueprint.yaml': nodes(node('db'), zone),
    'inner/log.sh': logScript,
  });
  await ours.apply();
  await refused(ours, 1, 'apply', '--yes', '--replace', 'web');
  expect(await ours.must('state', 'list')).toContain('deposed');
  ours.write('mended', '');
  ours.edit('blueprint.yaml', shop, '');
  await ours.must(...words, '--yes');
  expect(await ours.must('state', 'list')).not.toContain('deposed');
  const reads = 'outputs: { zone: { value: { get_capability: [shop, zone] } } }\n';
  const reader = new Project({
    'blueprint.yaml': nodes('  job: { type: cloudify.nodes.Root }\n', reads),
  });
  reader.environment['TOPOPLAN_STATE'] = ours.path('.topoplan');
  expect(await reader.must('plan', '-d', 'reader')).toContain('north');
});
