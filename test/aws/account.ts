import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, beforeEach, expect } from 'vitest';
import { startMoto, type Moto, type MotoOptions } from '../support/moto.mjs';
import { describeWith, moto } from '../support/programs.js';
import { actionsIn, blueprint, Project } from '../support/project.js';

const examples = join(
  import.meta.dirname,
  '..',
  '..',
  '..',
  'shared',
  'conformance',
  'blueprints',
  'cloudify-aws-plugin',
);

/** Whether the plugin's public examples are at hand, and whether to run more than a few of them. */
export const hasExamples = existsSync(examples);
export const runsAllExamples = hasExamples && process.env['TOPOPLAN_TEST_ALL'] === '1';

export const region = 'us-east-1';

const boto = `
import boto3, json, sys
service, operation, request = sys.argv[1:]
print(json.dumps(getattr(boto3.client(service), operation)(**json.loads(request)), default=str))`;

/** An AWS account on moto, which is empty at the start of each test. */
export class Account {
  #server: Moto | undefined;

  get #moto(): Moto {
    if (!this.#server) throw new Error('moto has not started.');
    return this.#server;
  }

  async start(options?: MotoOptions): Promise<void> {
    this.#server = await startMoto(options);
  }

  async reset(): Promise<void> {
    await fetch(`${this.#moto.url}/moto-api/reset`, { method: 'POST' });
  }

  async stop(): Promise<void> {
    await this.#server?.stop();
  }

  /** Calls the API with boto3, as Cloudify's plugin does. */
  async call<T>(
    service: string,
    operation: string,
    request: object = {},
    inRegion = region,
  ): Promise<T> {
    const env = { ...this.#moto.environment, AWS_DEFAULT_REGION: inRegion };
    const args = ['-c', boto, service, operation, JSON.stringify(request)];
    const { stdout } = await promisify(execFile)(join(dirname(moto), 'python3'), args, {
      env,
      maxBuffer: 2 ** 26,
    });
    return JSON.parse(stdout) as T;
  }

  /** A project that reaches this account, with the secrets that the plugin's examples read. */
  project(files: Record<string, string> = {}): Project {
    const ours = new Project(files);
    Object.assign(ours.environment, this.#moto.environment, {
      AWS_REGION: region,
      // S3 Control puts the account's id before the host. This brings its calls to moto, with no DNS.
      HTTP_PROXY: this.#moto.url,
      NO_PROXY: '127.0.0.1',
      TOPOPLAN_SECRET_aws_access_key_id: 'made-up-key-id',
      TOPOPLAN_SECRET_aws_secret_access_key: 'made-up-secret-key',
      TOPOPLAN_SECRET_aws_session_token: 'made-up-session-token',
      TOPOPLAN_SECRET_aws_region_name: region,
    });
    return ours;
  }

  /** `body` follows the imports. */
  withNodes(body: string, files: Record<string, string> = {}): Project {
    const text = blueprint(
      [],
      `  - plugin:cloudify-aws-plugin\n  - plugin:cloudify-utilities-plugin\n${body}`,
    );
    return this.project({ ...files, 'blueprint.yaml': text });
  }

  /** One of the plugin's examples, read in place, by its path under `examples/`. */
  example(path: string, inputs: object = {}): Project {
    const manifest = {
      blueprint: join(examples, 'examples', path),
      deployments: { default: { inputs: ['inputs.json'] } },
    };
    return this.project({
      'topoplan.yaml': JSON.stringify(manifest),
      'inputs.json': JSON.stringify(inputs),
    });
  }
}

export function describeOnAws(
  name: string,
  suite: (account: Account) => void,
  options?: MotoOptions,
): void {
  describeWith(['aws', 'moto'], name, () => {
    const account = new Account();
    beforeAll(() => account.start(options));
    beforeEach(() => account.reset());
    afterAll(() => account.stop());
    suite(account);
  });
}

/**
 * Applies, plans nothing and destroys. `look` asks the API for what the blueprint makes, and must
 * give the same afterwards as before. This gives what it found in between.
 */
export async function roundTrip<T>(ours: Project, look: () => Promise<T>): Promise<T> {
  const before = await look();
  await ours.apply();
  const found = await look();
  const { resource_changes: changes, resource_drift: drift } = await ours.plan();
  expect([actionsIn(changes), actionsIn(drift)]).toEqual([{}, {}]);
  await ours.must('destroy', '--yes');
  expect(await look()).toEqual(before);
  return found;
}
