import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as bodyOf } from 'node:stream/consumers';
import { load } from 'js-yaml';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { startPostgres, type Postgres } from '../support/postgres.mjs';
import { describeWith } from '../support/programs.js';
import { Project, type Finished } from '../support/project.js';
import { readWith } from '../support/readers.js';
import { installCommand, installScript, runShell } from '../support/shell.js';
import { textOf } from './pages.js';

type Job = 'plan' | 'apply' | 'drift';

/** Runs a job's scripts in a checkout. `planned` is the checkout whose artifacts a merge finds. */
type Runner = (
  job: Job,
  checkout: Project,
  planned: Project,
  comments: string[],
) => Promise<Finished>;

const workflow = textOf('examples/ci/github-actions.yml');

const onGitHub: Runner = async (job, checkout, planned, comments) => {
  const { jobs } = load(workflow) as {
    jobs: Record<Job, { steps: { run?: string; if?: string }[] }>;
  };
  installScript(
    checkout,
    'gh',
    `case "$*" in
      'pr comment 7 --body-file '*) cp "$5" .comment ;;
      'api repos/acme/shop/commits/merged/pulls '*) echo '[{"head": {"sha": "tip"}}]' | jq -r "$4" ;;
      'run list '*'--commit tip '*) echo 42 ;;
      'run download 42 --name plan --dir '*) mkdir -p "$7"; cp '${planned.folder}'/*.plan "$7" ;;
      *) exit 1 ;;
    esac`,
  );
  const variables = {
    REQUEST: '7',
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_SHA: 'merged',
    GITHUB_PATH: '.path',
    GITHUB_STEP_SUMMARY: '.summary',
    RUNNER_TEMP: checkout.path('.temp'),
  };
  let result: Finished = { code: 0, stdout: '', stderr: '' };
  for (const { run, if: always } of jobs[job].steps) {
    if (!run || (result.code !== 0 && !always)) continue;
    const step = await runShell(checkout, run, variables);
    if (result.code === 0) result = step;
  }
  if (checkout.has('.comment')) comments.push(checkout.read('.comment'));
  return result;
};

const onGitLab: Runner = async (job, checkout, planned, comments) => {
  const jobs = load(textOf('examples/ci/gitlab-ci.yml')) as Record<
    Job,
    { script: string[]; after_script?: string[] }
  >;
  const replies = new Map<string, unknown>([
    ['repository/commits/merged/merge_requests', [{ iid: 7 }]],
    ['merge_requests/7', { head_pipeline: { id: 8 } }],
    ['pipelines/8/jobs?per_page=100', [{ id: 9, name: 'plan', status: 'success' }]],
  ]);
  const server = createServer((request, response) => {
    const path = request.url?.replace('/projects/1/', '') ?? '';
    const file = path.replace('jobs/9/artifacts/', '');
    void bodyOf(request).then((body) => {
      if (path === 'merge_requests/7/notes')
        response.end(String(comments.push(new URLSearchParams(body).get('body') ?? '')));
      else if (replies.has(path)) response.end(JSON.stringify(replies.get(path)));
      else if (planned.has(file)) response.end(planned.read(file));
      else response.writeHead(404).end();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const variables = {
    CI_API_V4_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    CI_PROJECT_ID: '1',
    CI_MERGE_REQUEST_IID: '7',
    CI_COMMIT_SHA: 'merged',
  };
  const result = await runShell(checkout, jobs[job].script.join('\n'), variables);
  await runShell(checkout, jobs[job].after_script?.join('\n') ?? '', variables);
  return result;
};

describeWith(['readers', 'postgres', 'local'], 'the pipelines', () => {
  let postgres: Postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres.stop());

  it('has a workflow that actionlint passes', () => {
    expect(readWith('actionlint', ['-'], workflow)).toBe('');
    expect(() =>
      readWith('actionlint', ['-'], workflow.replace('github.token', 'github.tokn')),
    ).toThrow('actionlint');
  });

  it.each([
    ['GitHub', onGitHub],
    ['GitLab', onGitLab],
  ])('plans, applies only what was reviewed, and finds drift on %s', async (_, runner) => {
    const [state, world] = [await postgres.newDatabase(), new Project()];
    /** Each job has a machine of its own. */
    const checkout = async (mode: string): Promise<Project> => {
      const project = new Project();
      await project.must('init', '--example', 'policy');
      project.edit('blueprint.yaml', 'out/', `${world.folder}/`);
      project.edit('blueprint.yaml', '0640', mode);
      project.edit('topoplan.yaml', 'analyzers', 'name: shop\nanalyzers');
      await runShell(
        project,
        'git init -q; git add *; git -c user.name=a -c user.email=a@example.test commit -qm A',
      );
      installCommand(project);
      installScript(project, 'npm', '');
      Object.assign(project.environment, postgres.environment, {
        TOPOPLAN_STATE: state,
        CI: 'true',
      });
      return project;
    };
    const comments: string[] = [];
    const [denied, planned] = [await checkout('0666'), await checkout('0600')];
    const run = async (job: Job, where: Project): Promise<number | null> =>
      (await runner(job, where, planned, comments)).code;

    expect([await run('plan', denied), await run('plan', planned)]).toEqual([5, 0]);
    expect(comments).toEqual([
      expect.stringContaining('Policy denies'),
      expect.stringContaining('### Plan: 2 to create'),
    ]);
    expect(planned.read('plan.html')).toContain('local_file.settings');

    expect(await run('apply', denied)).not.toBe(0);
    expect(world.has('settings.ini')).toBe(false);
    const merged = await checkout('0600');
    expect([await run('apply', merged), world.has('settings.ini')]).toEqual([0, true]);
    expect([await run('apply', merged), await run('drift', merged)]).toEqual([6, 0]);
    world.remove('settings.ini');
    expect(await run('drift', merged)).toBe(2);
  });
});
