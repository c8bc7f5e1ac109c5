import { spawn } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { once } from 'node:events';
import { Client, credentials, status } from '@grpc/grpc-js';
import { expect, it, onTestFinished } from 'vitest';
import { startExecutable } from '../../src/policy/cocorpc/host.js';
import { service } from '../support/cocorpc.mjs';
import { finished, Project } from '../support/project.js';
import { resourceAt, surroundingsIn, surveyOf } from './kit-fixtures.js';

const resourceRules = `
  echo: { level: 'mandatory', types: ['echo'], check: ({ after }) => ({ reason: JSON.stringify(after), property: ['a', 0] }) },
  advice: { level: 'advisory', types: ['advice'], check: () => 'could be better' },
  kept: { level: 'mandatory', types: ['kept'], check: ({ before }) => before ? 'changed' : undefined },
  sly: { level: 'mandatory', types: ['sly'], check(_, context) { try { context.resources; } catch {} } },`;
const deploymentRule = `signed: { level: 'mandatory', checkDeployment: ({ url }) => url + ' is unsigned' },`;

function projectWith(rules: string): Project {
  const project = new Project({
    'house.mjs': `#!/usr/bin/env node
      import { defineAnalyzer, serve } from 'topoplan/analyzer';
      const analyzer = defineAnalyzer({ name: 'house', rules: { ${rules} } });
      export default analyzer;
      serve(analyzer);`,
    'importer.mjs': "import house from './house.mjs'; console.log(house.name);",
  });
  chmodSync(project.path('house.mjs'), 0o755);
  mkdirSync(project.path('node_modules'));
  symlinkSync(join(import.meta.dirname, '..', '..'), project.path('node_modules', 'topoplan'));
  return project;
}

async function served(rules: string) {
  const child = spawn(process.execPath, [projectWith(rules).path('house.mjs')]);
  onTestFinished(() => void child.kill());
  const [port] = (await once(createInterface(child.stdout), 'line')) as [string];
  const options = { 'grpc.enable_http_proxy': 0 };
  const client = new Client(`127.0.0.1:${port}`, credentials.createInsecure(), options);
  onTestFinished(() => client.close());
  return (method: keyof typeof service, request: object): Promise<unknown> =>
    new Promise((resolve) => {
      const { path, requestSerialize, responseDeserialize } = service[method];
      client.makeUnaryRequest(
        path,
        requestSerialize,
        responseDeserialize,
        request,
        (error, reply) => resolve(error ? { code: error.code, details: error.details } : reply),
      );
    });
}

it('answers another gRPC implementation', async () => {
  const call = await served(resourceRules + deploymentRule);
  const values = [
    { numberValue: 1.5 },
    { nullValue: 0 },
    { boolValue: false },
    { stringValue: 'é' },
  ];
  const properties = { fields: { a: { listValue: { values } } } };
  expect(await call('AnalyzeResource', { type: 'echo', properties })).toEqual({
    failures: [{ property: 'a[0]', reason: 'echo: {"a":[1.5,null,false,"é"]}' }],
  });
  expect(await call('AnalyzeResource', { type: 'other' })).toEqual({ failures: [] });
  expect(await call('Analyze', { pkg: 'file:///b' })).toEqual({
    failures: [{ reason: 'signed: file:///b is unsigned' }],
  });
});

it('fails a rule that reads what the protocol lacks, even if it catches the error', async () => {
  const call = await served(resourceRules);
  expect(await call('AnalyzeResource', { type: 'kept' })).toEqual({
    code: status.UNKNOWN,
    details: expect.stringContaining('The rule "kept" failed on kept: "before" was read') as string,
  });
  expect(await call('AnalyzeResource', { type: 'sly' })).toMatchObject({ code: status.UNKNOWN });
  expect(await call('Analyze', {})).toMatchObject({ code: status.UNIMPLEMENTED });
});

it('serves through a link, and gives advice as a warning', async () => {
  const project = projectWith(resourceRules);
  symlinkSync(project.path('house.mjs'), project.path('analyzer-house'));
  const environment = { PATH: dirname(process.execPath) };
  const surroundings = surroundingsIn(project.folder, { environment });
  const analyzer = await startExecutable('analyzer-house', surroundings);
  const survey = surveyOf([resourceAt('advice.a', {}), resourceAt('echo.b', {})]);
  const { remarks } = await analyzer.analyze(survey).finally(() => analyzer.close());
  expect(remarks).toMatchObject([{ address: 'echo.b', property: ['a', 0] }]);
  expect(surroundings.lines).toEqual(['warning: Advisory on advice: advice: could be better']);
});

it('does not serve when it is imported', async () => {
  const child = spawn(process.execPath, [projectWith(resourceRules).path('importer.mjs')]);
  expect(await finished(child)).toMatchObject({ code: 0, stdout: 'house\n' });
});
