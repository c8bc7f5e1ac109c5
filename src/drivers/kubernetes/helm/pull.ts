import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { failure } from '../../../model/diagnostic.js';
import { displayUrl } from '../../../plugin/download.js';
import { argumentsOf, flagsFor, flagValue, isOn } from './flags.js';
import type { Source } from './source.js';
import type { Environment, Workspace } from './workspace.js';

/** Go sends all but loopback through a proxy, and nothing can listen on port 0. */
const onlyLoopback: Environment = {
  HTTP_PROXY: 'http://127.0.0.1:0',
  HTTPS_PROXY: 'http://127.0.0.1:0',
  NO_PROXY: '',
  no_proxy: '',
};

/** Has helm download a chart's archive. Credentials and http URLs reach it through its own files. */
export async function pull(
  workspace: Workspace,
  source: Source,
  isOffline: boolean,
): Promise<Buffer> {
  const variables = isOffline ? onlyLoopback : {};
  const isRegistry = source.kind === 'registry';
  const reference = await (isRegistry ? logIn : addRepository)(workspace, source);
  if (source.kind === 'repository') await updateIndex(workspace, variables);
  const destination = join(workspace.folder, 'pulled');
  await mkdir(destination);
  await workspace.run(
    [
      'pull',
      reference,
      `--destination=${destination}`,
      ...(source.version === undefined ? [] : [`--version=${source.version}`]),
      ...argumentsOf(source.flags, flagsFor.pull, 3),
    ],
    variables,
  );
  const archive = (await readdir(destination)).find((name) => !name.endsWith('.prov'));
  return readFile(join(destination, archive ?? ''));
}

function credentialsOf({ flags, url }: Source): { username: string; password: string } {
  return {
    username: flagValue(flags, 'username') ?? decodeURIComponent(url.username),
    password: flagValue(flags, 'password') ?? decodeURIComponent(url.password),
  };
}

async function logIn(workspace: Workspace, source: Source): Promise<string> {
  const { username, password } = credentialsOf(source);
  if (password !== '') {
    const auth = Buffer.from(`${username}:${password}`).toString('base64');
    const config = JSON.stringify({ auths: { [source.url.host]: { auth } } });
    await workspace.write('config/registry/config.json', config);
  }
  return displayUrl(source.url);
}

/** A lone archive becomes a repository whose index lists nothing else. */
async function addRepository(workspace: Workspace, source: Source): Promise<string> {
  const url = displayUrl(source.url) + source.url.search;
  const entry = {
    name: 'source',
    url,
    ...credentialsOf(source),
    insecure_skip_tls_verify: isOn(source.flags, 'insecure-skip-tls-verify'),
    ...(isOn(source.flags, 'pass-credentials') && { pass_credentials_all: true }),
  };
  await workspace.write('config/repositories.yaml', JSON.stringify({ repositories: [entry] }));
  if (source.kind === 'repository') return `source/${source.name}`;
  const chart = { apiVersion: 'v2', name: 'chart', version: '1.0.0', urls: [url] };
  const index = JSON.stringify({ apiVersion: 'v1', entries: { chart: [chart] } });
  await workspace.write('cache/repository/source-index.yaml', index);
  return 'source/chart';
}

/** Helm 3 reports a failure only on its standard output, and Helm 4 gives the reason only there. */
async function updateIndex(workspace: Workspace, variables: Environment): Promise<void> {
  const said = await workspace.run(['repo', 'update'], variables, true);
  const reason = /Unable to get an update.*\n\s*(.*)/.exec(said)?.[1];
  if (reason !== undefined) throw failure('helm-failed', reason);
}
