import { describe, expect, it } from 'vitest';
import { blueprint, Project, until, finished } from '../support/project.js';

function node(name: string, operations: Record<string, string>, rest = ''): string {
  const lines = Object.entries(operations).map(([key, it]) => `        ${key}: ${it}\n`);
  const interfaces = `    interfaces:\n      cloudify.interfaces.lifecycle:\n${lines.join('')}`;
  return `  ${name}:\n    type: cloudify.nodes.Root\n${interfaces}${rest}`;
}

function project(nodes: string, files: Record<string, string>, head = ''): Project {
  return new Project({
    'blueprint.yaml': blueprint([], `${head}node_templates:\n${nodes}`),
    ...files,
  });
}

const dependsOn = (target: string): string =>
  `    relationships:\n      - { type: cloudify.relationships.depends_on, target: ${target} }\n`;

describe('the files that a script fetches', () => {
  const files = {
    'create.sh':
      'ctx download-resource-and-render conf/app.j2 app.conf \'@{"template_variables": {"n": 2}}\'',
    'delete.py': `from cloudify import ctx
import os
with open('gone', 'wb') as out:
    out.write(ctx.get_resource_and_render('conf/bye.j2', {'who': 'all'}))
    out.write(open(os.path.join(ctx.download_directory('conf/more'), 'more/a/b'), 'rb').read())`,
    'conf/app.j2': '{{ ctx.node.id }} {{ n + 1 }}\n',
    'conf/bye.j2': 'bye {{ who }} from {{ ctx.workflow_id }}',
    'conf/more/a/b': '!',
  };
  const web = node('web', { create: 'create.sh', delete: 'delete.py' });

  it('are compared by a plan, carried by a saved one, and kept for an uninstall', async () => {
    const ours = project(web, files);
    await ours.must('plan', '--out', 'saved');
    ours.write('conf/app.j2', 'edited\n');
    await ours.must('apply', 'saved');
    expect(ours.read('app.conf')).toBe('web 3');
    expect(await ours.actions()).toEqual({ 'topoplan_operation.web': 'delete,create' });

    for (const path of ['conf', 'delete.py', 'blueprint.yaml']) ours.remove(path);
    await ours.must('destroy', '--yes');
    expect(ours.read('gone')).toBe('bye all from uninstall!');
  });

  it('stay out of state when they are large, and a saved plan notices an edit', async () => {
    const big = 'x'.repeat(300_000);
    const ours = project(node('web', { create: 'a.sh' }), {
      'a.sh': 'ctx get_resource big >got',
      big,
    });
    expect((await ours.run('plan', '--out', 'saved')).stderr).toContain('is over 256 KiB');
    ours.write('big', `${big}y`);
    expect((await ours.run('apply', 'saved')).stderr).toContain(
      'big, which a script fetches, has changed',
    );
    await ours.apply();
    expect(ours.read('got')).toHaveLength(big.length + 1);
    expect(ours.storedText().length).toBeLessThan(big.length);
  });
});

describe('relationships', () => {
  it('are read by shell, Python and templates, and stored only for those who read them', async () => {
    const ours = project(
      node('db', { create: 'db.sh' }) +
        node('api', { create: 'db.sh' }, dependsOn('db')) +
        node('web', { create: 'web.py', start: 'web.sh' }, dependsOn('api')),
      {
        'db.sh': 'ctx instance runtime_properties url "to-$(ctx node id)"',
        'web.py': `from cloudify import ctx
def walk(instance):
    for link in instance.relationships:
        print(link.type_hierarchy[-1], link.target.instance.runtime_properties['url'], file=out)
        walk(link.target.instance)
out = open('seen', 'w')
walk(ctx.instance)`,
        'web.sh': `{ ctx instance relationships 0 target node id; echo; ctx capabilities url; echo
          ctx get_resource_and_render t.j2; echo
          ctx instance relationships 0 target instance runtime_properties a b || echo refused; } >>seen`,
        't.j2':
          '{% for it in ctx.instance.relationships %}{{ it.target.instance.runtime_properties.url }}{% endfor %}',
      },
    );
    await ours.apply();
    const type = 'cloudify.relationships.depends_on';
    expect(ours.takeLines('seen')).toEqual([
      `${type} to-api`,
      `${type} to-db`,
      'api',
      'to-api',
      'to-api',
      'refused',
    ]);
    expect(await ours.actions()).toEqual({});
    const { deployment } = JSON.parse(await ours.must('state', 'export')) as {
      deployment: { resources: unknown[] };
    };
    expect(
      deployment.resources.filter((it) => JSON.stringify(it).includes('"relationships":')),
    ).toHaveLength(1);
  });

  it("delete a target's property for good, and keep a copied secret secret", async () => {
    const link = `    relationships:
      - type: cloudify.relationships.depends_on
        target: db
        source_interfaces:
          cloudify.interfaces.relationship_lifecycle:
            establish: { implementation: link.py, inputs: { password: { get_secret: password } } }
`;
    const ours = project(node('db', { create: 'db.sh' }) + node('web', { create: 'db.sh' }, link), {
      'db.sh': 'ctx instance runtime_properties ticket once',
      'link.py': `from cloudify import ctx
from cloudify.state import ctx_parameters
theirs = ctx.target.instance.runtime_properties
del theirs['ticket']
theirs['login'] = {'url': 'db://u:' + ctx_parameters['password']}
print(theirs)`,
    });
    await ours.feed('s3cr3t-word', 'secrets', 'set', 'password');
    const { code, stdout, stderr } = await ours.run('apply', '--yes');
    expect(code).toBe(0);
    expect(stdout + stderr + ours.storedText()).not.toContain('s3cr3t-word');
    const [db] = await ours.json<{ values: Record<string, unknown> }[]>(
      'state',
      'show',
      'db',
      '--show-sensitive',
    );
    expect(db?.values['runtime_properties']).toEqual({ login: { url: 'db://u:s3cr3t-word' } });
  });
});

describe('a command line', () => {
  it('takes what an input or attribute gives as data, wherever it stands', async () => {
    const text = `a 'b' "c"; echo $HOME *`;
    const args = `['one two', { get_input: text }, { concat: ['--x "', { get_attribute: [db, text] }, '"'] }, { concat: ["'<", { get_input: text }, ">'"] }]`;
    const running = (process: string): string =>
      `{ implementation: show.sh, inputs: { process: ${process} } }`;
    const ours = project(
      node('db', { create: '{ implementation: db.sh, inputs: { text: { get_input: text } } }' }) +
        node('web', {
          create: running(`{ args: ${args} }`),
          configure: running(
            '{ args: { get_input: list }, command_prefix: { get_input: prefix } }',
          ),
          start: running('{ get_input: whole }'),
        }),
      {
        'db.sh': 'ctx instance runtime_properties text "$text"',
        'show.sh': 'printf "%s\\n" "$@" $P >>seen',
      },
      `inputs:
  text: { default: ${JSON.stringify(text)} }
  list: { default: ['$HOME x'] }
  prefix: { default: 'env P=$HOME; sh' }
  whole: { default: { args: ['; y'] } }
`,
    );
    await ours.apply();
    expect(ours.takeLines('seen')).toEqual([
      'one',
      'two',
      text,
      '--x',
      text,
      `<${text}>`,
      '$HOME x',
      '$HOME;',
      '; y',
    ]);
    expect(await ours.actions()).toEqual({});
  });
});

describe('a wait for a retry', () => {
  it('lets another node run, and takes a place again afterwards', async () => {
    const ours = project(node('a', { create: 'a.sh' }) + node('b', { create: 'b.sh' }), {
      'a.sh': 'echo a >>seen; [ -e made ] || ctx retry_operation waiting 0.05',
      'b.sh': 'echo b >>seen; sleep 0.5; touch made; echo b >>seen',
    });
    await ours.apply('--parallelism', '1');
    expect(ours.takeLines('seen')).toEqual(['a', 'b', 'b', 'a']);
  });

  it("has the manager's defaults, and ends at the first interrupt", async () => {
    const ours = project(node('a', { create: 'a.sh' }), {
      'a.sh': 'ctx operation max_retries >>seen; echo >>seen; ctx retry_operation waiting',
    });
    const child = ours.start('apply', '--yes');
    const ending = finished(child);
    let printed = '';
    for (const stream of [child.stdout, child.stderr])
      stream?.on('data', (text: string) => (printed += text));
    await until(() => printed.includes('trying again in 15 s'));
    child.kill('SIGINT');
    expect((await ending).stderr).toContain('was cancelled');
    expect(ours.takeLines('seen')).toEqual(['60']);
  });
});

describe('a plan', () => {
  it('says which inline scripts are Python, and that this machine has none', async () => {
    const inline =
      '|\n          from cloudify import ctx\n          open("seen", "w").write(ctx.node.id)';
    const ours = project(node('web', { create: inline }), {});
    await ours.must('plan');
    const { PATH } = ours.environment;
    ours.environment['PATH'] = ours.folder;
    expect((await ours.run('plan')).stderr).toContain('(inline Python) needs python3');
    ours.environment['PATH'] = PATH;
    await ours.apply();
    expect(ours.read('seen')).toBe('web');
  });
});

describe('a script inside a Component', () => {
  it("reads a path that it works out from its own blueprint's folder", async () => {
    const component = `  shop:
    type: cloudify.nodes.Component
    properties:
      resource_config:
        blueprint: { id: shop, blueprint_archive: shop, main_file_name: blueprint.yaml }
`;
    const ours = project(component, {
      'shop/blueprint.yaml': blueprint([], `node_templates:\n${node('web', { create: 'a.sh' })}`),
      'shop/a.sh': 'ctx get_resource "$(ctx node id).txt" >seen',
      'shop/web.txt': 'inner',
      'web.txt': 'outer',
    });
    await ours.apply();
    expect(ours.read('seen')).toBe('inner');
  });
});
