import { describe, expect, it } from 'vitest';
import { failureOf, projectOf, requesting, savedBy, serve } from './setting.js';

const users = (port: number): string => `
node_templates:
  idle: { type: cloudify.rest.BunchRequests }
  user:
    type: cloudify.rest.Requests
    properties: { host: 127.0.0.1, port: ${port} }
    interfaces:
      cloudify.interfaces.lifecycle:
        create: { inputs: { template_file: create.yaml, params: { name: Ada } } }
        delete: { inputs: { template_file: delete.yaml } }
outputs:
  saved: { value: { get_attribute: [user, result_properties] } }`;

const templates = {
  'create.yaml': `rest_calls:
  - { path: /users, method: POST, payload: { name: '{{ name }}' }, response_translation: { id: [id] } }
  - { path: '/users/{{ id }}/by/{{ ctx.node.id }}', method: PUT }`,
  'delete.yaml': `rest_calls: [{ path: '/users/{{ (result_properties or {}).id }}', method: DELETE }]`,
};

describe('a Requests node', () => {
  it('is made once, made again after an edit, and destroyed from state', async () => {
    const api = await serve(({ line }, response) =>
      line.startsWith('DELETE') ? response.writeHead(204).end() : { id: 7 },
    );
    const project = projectOf(users(api.port), templates);
    const plan = await project.must('plan');
    expect(plan).toContain('HTTP server 127.0.0.1');
    expect(plan).not.toMatch(/idle|configure/);
    expect(api.takeLines()).toEqual([]);

    await project.apply();
    expect(api.received[0]?.body).toBe('{"name": "Ada"}');
    expect(api.takeLines()).toEqual(['POST /users', 'PUT /users/7/by/user']);
    expect(await savedBy(project)).toEqual({ id: 7 });
    project.write('create.yaml', `\uFEFF${templates['create.yaml'].replaceAll('\n', '\r\n')}`);
    expect(await project.actions()).toEqual({});

    project.edit('create.yaml', 'PUT', 'PATCH');
    await project.apply();
    expect(api.takeLines()).toEqual(['DELETE /users/7', 'POST /users', 'PATCH /users/7/by/user']);
    for (const file of ['blueprint.yaml', ...Object.keys(templates)]) project.remove(file);
    await project.must('destroy', '--yes');
    expect(api.takeLines()).toEqual(['DELETE /users/7']);
  });

  it('can delete what a template made before it failed', async () => {
    const api = await serve(({ line }, response) =>
      line.startsWith('PUT') ? response.writeHead(500).end('out of\nink') : { id: 8 },
    );
    const project = projectOf(users(api.port), templates);
    expect(await failureOf(project)).toMatch(
      /got 500 from PUT .*\/users\/8\/by\/user: "out of ink"/,
    );
    await project.must('destroy', '--yes');
    expect(api.takeLines().at(-1)).toBe('DELETE /users/8');
  });

  it('does not delete a collection for want of an id', async () => {
    const api = await serve((_, response) => response.writeHead(500).end());
    const project = projectOf(users(api.port), templates);
    await failureOf(project);
    expect(await failureOf(project, 'destroy', '--yes')).toContain('is empty, which would change');
    expect(api.takeLines()).toEqual(['POST /users']);
  });

  it('passes results along a bunch, and to a relationship', async () => {
    const api = await serve(() => ({ items: [{ id: 1 }, { id: 2 }] }));
    const project = projectOf(
      `
node_templates:
  list:
    type: cloudify.nodes.rest.BunchRequests
    interfaces:
      cloudify.interfaces.lifecycle:
        start:
          inputs:
            auth: &server { hosts: [127.0.0.1], port: ${api.port} }
            templates:
              - { template_file: list.yaml, save_to: found, remove_calls: true }
              - { template_file: each.yaml, prerender: true, params_attributes: { ids: [found, ids] } }
  reader:
    type: cloudify.nodes.Root
    relationships:
      - type: cloudify.relationships.depends_on
        target: list
        source_interfaces:
          cloudify.interfaces.relationship_lifecycle:
            establish:
              implementation: rest.cloudify_rest.tasks.execute_as_relationship
              inputs: { template_file: link.yaml, auth: *server, save_path: link }
outputs:
  saved: { value: { get_attribute: [reader, link, calls, 0, path] } }`,
      {
        'list.yaml': `rest_calls: [{ path: /, method: GET, response_translation: [[[items, [id]], [ids]]] }]`,
        'each.yaml': `rest_calls:\n{% for id in ids %}\n  - path: /{{ id }}\n    method: GET\n{% endfor %}`,
        'link.yaml': `rest_calls: [{ path: '/{{ ctx.target.node.id }}/{{ found.ids[1] }}', method: GET }]`,
      },
    );
    await project.apply();
    expect(api.takeLines()).toEqual(['GET /', 'GET /1', 'GET /2', 'GET /list/2']);
    expect(await project.output('saved')).toBe('/list/2');
  });

  it('reports all the mistakes of a template at plan, with their lines', async () => {
    const calls = `
  - path: /
    method: GET
    respons_format: json
  - path: /
    method: GET
    payload_format: xml
    response_expectation: [state, '(']`;
    const said = await failureOf(requesting(1, calls), 'plan');
    expect(said).toMatch(/"respons_format" of a REST call is not supported[^]*calls.yaml:4/);
    expect(said).toContain('"payload_format" of a REST call must be one of');
    expect(said).toContain('"response_expectation" of a REST call must be');
    const broken = requesting(1, ` [{ path: '/{{ a b }}', method: GET }]`);
    expect(await failureOf(broken, 'plan')).toContain('cannot be rendered');
  });
});

describe('values in a template', () => {
  const nasty = `it's "x"\n    method: DELETE\n  - {a: b} # \\n {{ 1 }}`;
  const params = { nasty, count: '5', user: { tags: ['a', null], ok: true }, empty: [] };

  it('stay data when Jinja comes first', async () => {
    const api = await serve();
    const calls = `
{% macro pair(v) %}{ key: {{ v }} }{% endmacro %}
  - path: /find/{{ 'a b#' ~ count }}
    method: POST
    payload:
      plain: {{ nasty }}
      single: '{{ nasty }}'
      double: "<{{ nasty }}>"
      json: {{ nasty|tojson }}
      block: |
        {{ nasty }}
      number: {{ count }}
      quoted: "{{ count }}"
      user: {{ user }}
      empty: {{ empty }}
      missing: {{ missing }}
      macro: {{ pair(nasty) }}
      flow: [{% for n in [1, 2] %}{{ n }}{{ ',' if not loop.last }}{% endfor %}]
      xml: {{ {'a': {'@k': '"', '#text': '<'} }|toxml }}`;
    await requesting(api.port, calls, { inputs: { params, prerender: true } }).apply();
    expect(JSON.parse(api.received[0]?.body ?? '')).toEqual({
      plain: nasty,
      single: nasty,
      double: `<${nasty}>`,
      json: nasty,
      block: `${nasty}\n`,
      number: 5,
      quoted: '5',
      user: params.user,
      empty: [],
      missing: null,
      macro: { key: nasty },
      flow: [1, 2],
      xml: '<a k="&quot;">&lt;</a>',
    });
    expect(api.takeLines()).toEqual(['POST /find/a%20b%235']);
  });

  it('stay data when YAML comes first, and cannot add a header', async () => {
    const api = await serve();
    const calls = `
  - path: /
    method: POST
    payload:
      text: '{{ nasty }}'
      block: '{% if user %}{{ user }}{% endif %}'
  - { path: /, method: GET, headers: { X-Note: '{{ nasty }}' } }`;
    const said = await failureOf(requesting(api.port, calls, { inputs: { params } }));
    expect(said).toContain('"headers" of a REST call must be');
    expect(api.received.map(({ body }) => JSON.parse(body))).toEqual([
      { text: nasty, block: params.user },
    ]);
  });
});

describe('credentials', () => {
  it('are neither shown nor stored in clear, and rotate without a reinstall', async () => {
    const api = await serve(({ line, headers, body }, response) =>
      line === 'POST /login'
        ? { token: 'issued-token', note: `you sent ${body} ${headers.authorization}`, id: 3 }
        : response.writeHead(line === 'GET /fail' ? 401 : 200).end(JSON.stringify(headers)),
    );
    const project = projectOf(
      `
inputs: { pin: { default: from-an-input } }
node_templates:
  api:
    type: cloudify.nodes.rest.Requests
    properties: { host: 127.0.0.1, port: ${api.port} }
    interfaces:
      cloudify.interfaces.lifecycle:
        create:
          inputs:
            template_file: login.yaml
            params: { PASSWORD: { get_input: pin } }
            auth: &login { auth: { user: admin, password: in-the-blueprint } }
        delete: { inputs: { template_file: fail.yaml, auth: *login } }`,
      {
        'login.yaml': `rest_calls:
  - { path: /login, method: POST, payload: { p: '{{ PASSWORD|upper }}' }, response_translation: [all] }
  - { path: /use, method: GET, headers: { X-Session: '{{ all.token }}' }, response_translation: [echo] }`,
        'fail.yaml': `rest_calls:
  - path: /fail
    method: GET
    headers: { X-Api-Key: in-the-template, X-Session: '{{ result_properties.all.token }}' }`,
      },
    );
    const shown = [
      await project.must('plan', '--out', 'saved.plan'),
      await project.must('plan', '--json'),
    ];
    shown.push(
      await project.apply(),
      await project.must('state', 'show', 'topoplan_operation.api'),
    );
    expect(api.received[1]?.headers['x-session']).toBe('issued-token');

    project.edit('blueprint.yaml', 'in-the-blueprint', 'in-the-blueprint-2');
    project.edit('fail.yaml', 'in-the-template', 'in-the-template-2');
    expect(await project.actions()).toEqual({});
    shown.push(await project.apply(), await failureOf(project, 'destroy', '--yes'));
    expect(api.received.at(-1)?.headers).toMatchObject({
      authorization: `Basic ${btoa('admin:in-the-blueprint-2')}`,
      'x-api-key': 'in-the-template-2',
    });
    const all = [...shown, project.storedText(), project.read('saved.plan')].join('\n');
    const decoded = all.replace(
      /[A-Za-z\d+/]{16,}/g,
      (it) => `${it} ${Buffer.from(it, 'base64').toString()}`,
    );
    expect(decoded.match(/.{0,60}(from-an-input|in-the-|issued-token)/gi)).toBeNull();
  });

  it.each(['properties', 'inputs'])(
    'in the params of %s plan a change only when they change',
    async (place) => {
      const api = await serve(({ body }) => ({ body }));
      const calls = ` [{ path: /, method: POST, payload: { p: '{{ password }}' }, response_translation: [echo] }]`;
      const project = requesting(api.port, calls, {
        [place]: { params: { password: 'first-word' } },
      });
      await project.apply();
      expect(await project.actions()).toEqual({});
      project.edit('blueprint.yaml', 'first-word', 'second-word');
      expect(await project.actions()).toEqual({ 'topoplan_operation.api': 'delete,create' });
    },
  );
});
