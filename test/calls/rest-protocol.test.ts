import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { createAuthority } from '../support/clusters/certificates.mjs';
import { finished, Project, until } from '../support/project.js';
import { brokenHost, failureOf, requesting, savedBy, serve } from './setting.js';

const get = ' [{ path: /, method: GET }]';

describe('REST calls', () => {
  it("encode payloads as Python's requests does", async () => {
    const api = await serve();
    const project = requesting(
      api.port,
      `
  - { path: '/a b?x=é', method: post, params: { list: [1, true], no_value: null }, payload: { é: 1.0 } }
  - { path: /query, method: POST, payload_format: urlencoded, payload: { q: a&b c* } }
  - { path: /form, method: POST, payload_format: raw, payload: { q: a&b c } }
  - { path: /raw, method: PUT, payload_format: raw, raw_payload: body.txt }
  - { path: /files, method: POST, raw_files: { one: body.txt }, files: { two: [t.csv, 'a,b', text/csv] } }`,
    );
    project.write('body.txt', 'as\r\nit is');
    await project.apply();
    const sent = api.received.map(({ line, headers, body }) => [
      line,
      headers['content-type'],
      body,
    ]);
    expect(sent.slice(0, 4)).toEqual([
      ['POST /a%20b?x=%C3%A9&list=1&list=True', 'application/json', '{"\\u00e9": 1.0}'],
      ['POST /query?q=a%26b+c%2A', undefined, ''],
      ['POST /form', 'application/x-www-form-urlencoded', 'q=a%26b+c'],
      ['PUT /raw', undefined, 'as\r\nit is'],
    ]);
    const [, type = '', body] = sent[4] ?? [];
    const form = await new Response(body, { headers: { 'content-type': type } }).formData();
    expect(form.get('one')).toMatchObject({ name: 'one', size: 9 });
    expect(form.get('two')).toMatchObject({ name: 't.csv', type: 'text/csv', size: 3 });
  });

  it('read each format, headers and cookies, by each form of translation', async () => {
    const xml = '<r v="1"><i>a</i><i k="2">b &amp; c</i><e/></r>';
    const api = await serve(({ line }, response) => {
      if (line === 'GET /xml') return response.setHeader('Content-Type', 'text/xml').end(xml);
      if (line === 'GET /gone') return response.writeHead(404).end();
      response.setHeader('Set-Cookie', ['sid=abcdef; Path=/', 'b=2']).setHeader('ETag', 'v1');
      if (line !== 'GET /text') return { pages: [{ name: 'a' }, { name: 'b' }] };
      response.setHeader('Content-Type', 'text/plain').setHeader('Content-Encoding', 'gzip');
      return response.end(gzipSync(Buffer.from('café', 'latin1')));
    });
    const project = requesting(
      api.port,
      `
  - { path: /xml, method: GET, response_translation: { r: [xml] } }
  - { path: /gone, method: GET, successful_codes: [404] }
  - { path: /text, method: GET, response_format: text, header_translation: { etag: [tag] } }
  - { path: /, method: GET, response_translation: { pages: [[], { name: [v1, second] }] } }
  - { path: /, method: GET, response_translation: [[[pages, [name]], [v2, [title]]]] }
  - path: /
    method: GET
    translation_format: v3
    response_translation: { v3: [pages, '0', name], absent: [nothing] }
    cookies_translation: { session: [sid] }`,
    );
    await project.apply();
    expect(await savedBy(project)).toEqual({
      xml: { '@v': '1', i: ['a', { '@k': '2', '#text': 'b & c' }], e: null },
      text: 'café',
      tag: 'v1',
      v1: { second: 'b' },
      v2: [{ title: 'a' }, { title: 'b' }],
      v3: 'a',
      absent: null,
      session: 'abcdef',
    });
    expect(project.storedText()).not.toContain('abcdef');
  });

  it('repeat only the call that may yet pass, and give up on a nonrecoverable answer', async () => {
    const states = ['busy', 'starting', 'ready', 'broken'];
    const api = await serve(({ line }, response) => {
      const state = line === 'GET /state' && states.shift();
      return state === 'busy' ? response.writeHead(503).end() : { state };
    });
    const poll = `
  - path: /state
    method: GET
    recoverable_codes: [503]
    response_expectation: [[state, rea]]
    nonrecoverable_response: [state, broken]`;
    const project = requesting(api.port, `\n  - { path: /, method: POST }${poll}${poll}`, {
      inputs: { retry_count: 9, retry_sleep: 0 },
      operation: { max_retries: 3 },
    });
    expect(await failureOf(project)).toContain('matches "broken" of nonrecoverable_response');
    expect(api.takeLines()).toEqual(['POST /', ...Array<string>(4).fill('GET /state')]);
  });

  it('go to the first host that answers, and retry a connection only if asked', async () => {
    const api = await serve();
    const broken = await brokenHost(api.port);
    const properties = { hosts: [broken, '127.0.0.1', '127.0.0.1'] };
    const calls = ' [{ path: /, method: GET }, { path: /once, method: POST }]';
    expect(await failureOf(requesting(api.port, calls, { properties }))).toContain(
      'no answer to POST',
    );
    expect(api.takeLines()).toEqual(['GET /']);

    const options = {
      properties: { hosts: [broken] },
      operation: { max_retries: 1, retry_interval: 0 },
    };
    expect(await failureOf(requesting(api.port, get, options))).not.toContain('on attempt 2');
    const patient = ' [{ path: /, method: GET, retry_on_connection_error: true }]';
    expect(await failureOf(requesting(api.port, patient, options))).toContain('on attempt 2');
  });

  it('follow redirects, and take no credential to another origin', async () => {
    const other = await serve();
    const api = await serve(({ line }, response) => {
      if (line === 'POST /start')
        return response.writeHead(303, { Location: '/next', 'Set-Cookie': 's=1' }).end();
      return response.writeHead(307, { Location: `http://127.0.0.1:${other.port}/away` }).end();
    });
    const calls = `
  - { path: /start, method: POST, payload: [1], auth: { user: u, password: open-sesame }, headers: { X-Key: k } }
  - { path: /again, method: POST, payload: { password: open-sesame } }`;
    expect(await failureOf(requesting(api.port, calls))).toContain('a body with a secret on to');
    expect(api.received[1]).toMatchObject({
      line: 'GET /next',
      body: '',
      headers: { authorization: `Basic ${btoa('u:open-sesame')}`, cookie: 's=1', 'x-key': 'k' },
    });
    expect(other.received.map(({ headers }) => Object.keys(headers).toSorted().join())).toEqual([
      'accept,accept-encoding,connection,host,user-agent',
    ]);
  });

  it('verify the server, show a certificate, and go through a proxy', async () => {
    const { caFile, serving, issueCertificate } = createAuthority(new Project().folder);
    const pem = (...files: string[]): string =>
      files.map((it) => readFileSync(it, 'utf8')).join('');
    const tls = { cert: pem(serving.certificateFile), key: pem(serving.keyFile), ca: pem(caFile) };
    const api = await serve(() => ({}), { ...tls, requestCert: true });
    const proxy = await serve();
    const tunnels: unknown[] = [];
    proxy.server.on('connect', ({ url, headers }, socket) => {
      tunnels.push([url, headers['proxy-authorization']]);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      const onward = connect(api.port, '127.0.0.1').on('error', () => undefined);
      socket
        .on('error', () => undefined)
        .pipe(onward)
        .pipe(socket);
    });
    const client = issueCertificate('ada');
    const secure = { ssl: true, cert: pem(client.certificateFile, client.keyFile) };
    expect(await failureOf(requesting(api.port, get, { properties: secure }))).toContain(
      'certificate',
    );
    await requesting(api.port, get, { properties: { ...secure, verify: false } }).apply();

    const proxies = { https: `http://me:pass%40word@127.0.0.1:${proxy.port}` };
    const project = requesting(api.port, get, {
      properties: { ...secure, verify: caFile, proxies },
    });
    expect((await project.apply()) + project.storedText()).not.toMatch(/PRIVATE KEY|pass%40word/);
    expect(tunnels).toEqual([[`127.0.0.1:${api.port}`, `Basic ${btoa('me:pass@word')}`]]);
    expect(api.takeLines()).toEqual(['GET /', 'GET /']);

    const plain = requesting(api.port, get);
    plain.environment['HTTP_PROXY'] = `127.0.0.1:${proxy.port}`;
    await plain.apply();
    expect(proxy.takeLines()).toEqual([`GET http://127.0.0.1:${api.port}/`]);
  });

  it('end at either timeout, and when cancelled', async () => {
    const api = await serve((_, response) => void response.write('{'));
    const [own, whole] = await Promise.all([
      failureOf(requesting(api.port, get, { properties: { timeout: [20, 0.3] } })),
      failureOf(requesting(api.port, get, { operation: { timeout: 1 } })),
    ]);
    expect(own).toContain('no answer in 0.3 s');
    expect(whole).toContain('timed out after 1 s');

    api.takeLines();
    const child = requesting(api.port, get).start('apply', '--yes');
    const ending = finished(child);
    await until(() => api.received.length > 0);
    child.stderr?.once('data', () => child.kill('SIGINT'));
    child.kill('SIGINT');
    expect((await ending).stderr).toContain('was cancelled');
  });
});
