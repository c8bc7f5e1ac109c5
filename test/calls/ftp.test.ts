import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { createAuthority } from '../support/clusters/certificates.mjs';
import { freePorts, startServer } from '../support/clusters/server-process.mjs';
import { describeWith, ftpPython } from '../support/programs.js';
import { Project } from '../support/project.js';
import { failureOf, projectOf } from './setting.js';

/** It gives an address for the data at which nothing listens, as a server behind NAT does. */
const server = `
import sys
from pyftpdlib import authorizers, handlers, servers
port, folder, *tls = sys.argv[1:]
handler = handlers.TLS_FTPHandler if tls else handlers.FTPHandler
if tls:
    handler.certfile, handler.keyfile = tls
    handler.tls_control_required = handler.tls_data_required = True
handler.authorizer = authorizers.DummyAuthorizer()
handler.authorizer.add_user('ada', 'right-word', folder, perm='elrwd')
handler.auth_failed_timeout = 0
handler.masquerade_address = '127.0.0.2'
servers.FTPServer(('127.0.0.1', int(port)), handler).serve_forever()`;

async function startFtp(...tls: string[]): Promise<{ port: number; root: Project }> {
  const [root, logs] = [new Project(), new Project()];
  const [port = 0] = await freePorts(1);
  const running = await startServer({
    program: ftpPython,
    flags: ['-c', server, String(port), root.folder, ...tls],
    logFile: logs.path('log'),
    isReady: async () => logs.read('log').includes('starting FTP'),
  });
  onTestFinished(() => running.stop());
  return { port, root };
}

function uploading(port: number, files: string, login = ''): Project {
  return projectOf(`
node_templates:
  idle: { type: cloudify.nodes.ftp }
  site:
    type: cloudify.nodes.ftp
    properties:
      resource_config: { ip: 127.0.0.1, port: ${port}, user: ada, password: right-word${login} }
      ${files}
outputs: { files: { value: { get_attribute: [site, files] } } }`);
}

describeWith(['ftp'], 'an FTP node', () => {
  it('uploads text and bytes, and deletes them from state', async () => {
    const { port, root } = await startFtp();
    const files = 'files: { a b.txt: "é\\n", empty: "" }\n      raw_files: { logo: logo.bin }';
    const project = uploading(port, files);
    const bytes = Buffer.from([0, 255, 13, 10]);
    writeFileSync(project.path('logo.bin'), bytes);
    const shown = await project.apply();
    expect(shown).toContain('FTP server 127.0.0.1');
    expect(shown + project.storedText()).not.toContain('right-word');
    expect(await project.addresses()).toEqual(['topoplan_operation.site']);
    expect([root.read('a b.txt'), readFileSync(root.path('logo'))]).toEqual(['é\n', bytes]);
    expect(JSON.parse(await project.output('files'))).toEqual(['a b.txt', 'empty', 'logo']);

    project.edit('blueprint.yaml', 'right-word', 'wrong-word');
    expect(await project.actions()).toEqual({});
    project.edit('blueprint.yaml', 'wrong-word', 'right-word');
    project.write('logo.bin', 'new');
    expect(await project.actions()).toEqual({ 'topoplan_operation.site': 'delete,create' });

    root.remove('empty');
    root.write('foreign', '');
    project.remove('blueprint.yaml');
    await project.must('destroy', '--yes');
    expect(readdirSync(root.folder)).toEqual(['foreign']);
  });

  it('names a refusal, and remembers the files that went before it', async () => {
    const { port, root } = await startFtp();
    const project = uploading(port, 'files: { first: a, no/folder: b }');
    project.edit('blueprint.yaml', 'right-word', 'wrong-word');
    expect(await failureOf(project)).toContain('could not log in to 127.0.0.1 (530');
    project.edit('blueprint.yaml', 'wrong-word', 'right-word');
    expect(await failureOf(project)).toContain('could not upload no/folder (550');
    expect(root.has('first')).toBe(true);
    await project.must('destroy', '--yes');
    expect(root.has('first')).toBe(false);
  });

  it('encrypts both channels, for a server that it trusts', async () => {
    const { caFile, serving } = createAuthority(new Project().folder);
    const { port, root } = await startFtp(serving.certificateFile, serving.keyFile);
    const project = uploading(port, 'files: { a: one, b: two }', ', tls: true');
    expect(await failureOf(project)).toContain('certificate');
    project.environment['NODE_EXTRA_CA_CERTS'] = caFile;
    await project.apply();
    expect([root.read('a'), root.read('b')]).toEqual(['one', 'two']);
  });
});
