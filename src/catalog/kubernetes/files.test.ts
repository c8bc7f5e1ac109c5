import { describe, expect, it } from 'vitest';
import { mapText, workedOut, type MapOptions } from '../../../test/support/mapped-nodes.js';
import { refusal } from '../../../test/support/refusal.js';
import { inputsOf } from '../../model/expression.js';
import type { Path } from '../../model/path.js';
import type { Value, ValueMap } from '../../model/value.js';

const variables = `{plain: {get_input: plain}, late: {get_attribute: [SELF, late]}, key: {get_secret: key},
        env: {a: one, b: {get_secret: key}}, word: {get_input: word}}`;

function mapFile(text: string, given = variables, options: MapOptions = {}) {
  const body = `inputs: {plain: {default: web}, word: {default: open-sesame}}
node_templates:
  web:
    type: cloudify.kubernetes.resources.FileDefinedResource
    properties:
      file: {resource_path: all.yaml, template_variables: ${given}}`;
  return mapText(body, { files: { 'all.yaml': text }, ...options });
}

function object(name: string, rest = '', kind = 'ConfigMap'): string {
  return `apiVersion: v1\nkind: ${kind}\nmetadata:\n  name: ${name}\n${rest}\n`;
}

async function manifestOf(text: string, known: ValueMap): Promise<Value> {
  return workedOut((await mapFile(text)).resources[0]?.inputs.manifest ?? null, known);
}

describe('the documents of a file', () => {
  it('are named by kind and name, or by position where the name is late or secret', async () => {
    const list = 'kind: List\nitems: [{apiVersion: v1, kind: Pod, metadata: {name: p}}]\n';
    const documents = [
      object('{{ plain }}'),
      '# nothing\n',
      object('b', '  namespace: n'),
      list,
      object('{{ late }}'),
      object('x-{{ key }}'),
      object('c', '  namespace: {{ late }}'),
    ];
    const { resources } = await mapFile(
      `\uFEFF${documents.join('---\n')}`.replaceAll('\n', '\r\n'),
    );
    expect(resources.map(({ part }) => part)).toEqual([
      'ConfigMap/web',
      'ConfigMap/n/b',
      'Pod/p',
      'ConfigMap/#0',
      'ConfigMap/#1',
      'ConfigMap/#0/c',
    ]);
  });

  it('are keyed as the plugin keys them', async () => {
    const files = { 'a.yaml': object('a'), 'b.yaml': `${object('b')}---\n---\n${object('c')}` };
    const { mapped } = await mapText(
      `node_templates:
  web:
    type: cloudify.kubernetes.resources.MultipleFileDefinedResources
    properties: {files: [{resource_path: a.yaml}, {resource_path: b.yaml}]}`,
      { files },
    );
    const attribute = mapped.get('web')?.attributes.get('kubernetes');
    const read = (path: Path) => workedOut(attribute?.((index) => ({ index }), path) ?? null);
    expect(read([])).toEqual({
      'a.yaml': { index: 0 },
      'b.yaml#0': { index: 1 },
      'b.yaml#1': { index: 2 },
    });
    expect([read(['b.yaml#1', 'index']), read(['c.yaml'])]).toEqual([2, null]);
  });

  it.each([
    [`${object('a')}---\n${object('a')}`, 'duplicate-object', 7],
    [object('a', 'data: {{ 1 + }}'), 'invalid-template', 5],
    [object('{{ ctx.deployment.id }}'), 'unsupported-operation', 4],
    [object('a', '', '{{ late }}'), 'undecided-objects', 2],
    [`${object('a')}{% if late == 'x' %}\n---\n${object('b')}{% endif %}`, 'undecided-objects', 6],
    [
      `{% set n = key.split() %}\n{% for i in n %}\n---\n${object('b')}{% endfor %}`,
      'undecided-objects',
      2,
    ],
    ['kind: Pod\nmetadata: {name: a}', 'invalid-manifest', 1],
  ])('refuses %j', async (text, code, line) => {
    expect(await refusal(mapFile(text))).toMatchObject([{ code, file: 'app/all.yaml', line }]);
  });

  it('are left out where a missing input decides them', async () => {
    const text = `{% if a %}\n${object('a')}{% endif %}`;
    const body = `inputs: {a: {}}\nnode_templates: {web: {type: cloudify.kubernetes.resources.FileDefinedResource,
      properties: {file: {resource_path: f, template_variables: {a: {get_input: a}}}}}}`;
    const { resources } = await mapText(body, { files: { f: text }, missingInputs: 'unknown' });
    expect(resources).toEqual([]);
  });
});

describe('late and secret variables', () => {
  const key = 'hunter2';

  it.each<[string, Value, Value]>([
    [
      'a: {{ plain }}\n  b: x{{ late }}\n  c: {{ key }}',
      { a: 'web', b: '?', c: { secret: key } },
      { a: 'web', b: 'x7', c: { secret: key } },
    ],
    [
      'a: {{ late | int + 1 }}\n  b: {{ key | length }}',
      { a: '?', b: { secret: 7 } },
      { a: 8, b: { secret: 7 } },
    ],
    [
      "a: {{ 'p' if late == 7 else 'q' }}\n  b: {% if late > 9 %}p{% else %}q{% endif %}",
      { a: '?', b: '?' },
      { a: 'p', b: 'q' },
    ],
    [
      '{% set x = late * 2 %}\n  a: {{ x }}\n  b: {{ env.a | upper }}',
      { a: '?', b: 'ONE' },
      { a: 14, b: 'ONE' },
    ],
    [
      '{% for k, v in env.items() %}\n  {{ k }}: {{ v }}\n{% endfor %}',
      { a: 'one', b: { secret: key } },
      { a: 'one', b: { secret: key } },
    ],
    ['{% if late is defined %}\n  a: b\n{% endif %}', { a: 'b' }, { a: 'b' }],
    ['a: b\n{% if late == 7 %}\n  c: d\n{% endif %}', { secret: '?' }, { a: 'b', c: 'd' }],
    ['k{{ late }}: a', '?', { k7: 'a' }],
    ['{{ key }}: a', { secret: { [key]: 'a' } }, { secret: { [key]: 'a' } }],
    [
      '{% for c in key[:2] %}\n  {{ c }}: a\n{% endfor %}',
      { secret: { h: 'a', u: 'a' } },
      { secret: { h: 'a', u: 'a' } },
    ],
  ])('renders %j', async (data, planned, applied) => {
    const text = object('a', `data:\n  ${data}`);
    const head = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } };
    expect(await manifestOf(text, { key })).toEqual({ ...head, data: planned });
    expect(await manifestOf(text, { key, late: 7 })).toEqual({ ...head, data: applied });
  });

  it.each([
    [`x\n---\n${object('b')}`, /Which objects/],
    ['[hunter2: {', /^With its secret variables filled in, this is not a valid manifest.$/],
  ])('refuses the secret %j without quoting it', async (text, message) => {
    await expect(
      manifestOf(object('a', 'data:\n  a: {{ key }}'), { key: text, late: 1 }),
    ).rejects.toThrow(message);
  });

  it('names the inputs that feed the data of a Secret, and no others', async () => {
    const text = object('{{ plain }}', 'stringData:\n  a: {{ word | upper }}', 'Secret');
    for (const sensitive of [[], ['word']]) {
      const given = '{plain: {get_input: plain}, word: {get_input: word}}';
      const [resource] = (await mapFile(text, given, { sensitive: new Set(sensitive) })).resources;
      expect(resource?.part).toBe('Secret/web');
      expect(inputsOf(resource?.sensitive ?? null)).toEqual(['word']);
      expect(workedOut(resource?.inputs ?? null)).toMatchObject({
        manifest: { stringData: { a: { secret: 'OPEN-SESAME' } } },
      });
    }
  });
});
