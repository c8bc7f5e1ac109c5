import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { prefixOf } from '../../scripts/program-cache.mjs';

export const motoImage = 'ami-12c6146b';

export async function startMoto({ hasManagedPolicies = false, images } = {}) {
  const child = spawn(
    join(prefixOf('moto'), 'bin', 'moto_server'),
    ['-H', '127.0.0.1', '-p', '0'],
    {
      env: {
        PATH: process.env.PATH,
        PYTHONUNBUFFERED: '1',
        AWS_EC2_METADATA_DISABLED: 'true',
        ...(images !== undefined && { MOTO_AMIS_PATH: images }),
        MOTO_IAM_LOAD_MANAGED_POLICIES: String(hasManagedPolicies),
      },
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  const kill = () => void child.kill('SIGKILL');
  process.once('exit', kill);

  const url = await new Promise((resolve, reject) => {
    let log = '';
    const watch = (chunk) => {
      log += chunk;
      const [, found] = /Running on (http:\/\/127\.0\.0\.1:\d+)\D/.exec(log) ?? [];
      if (found === undefined) return;
      child.stderr.off('data', watch).resume();
      resolve(found);
    };
    child.stderr.setEncoding('utf8').on('data', watch);
    child.once('error', reject);
    child.once('close', () => reject(new Error(`moto did not start:\n${log}`)));
  });

  return {
    url,
    environment: {
      AWS_ENDPOINT_URL: url,
      AWS_ACCESS_KEY_ID: 'testing',
      AWS_SECRET_ACCESS_KEY: 'testing',
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_CONFIG_FILE: '/dev/null',
      AWS_SHARED_CREDENTIALS_FILE: '/dev/null',
      CHECKPOINT_DISABLE: '1',
    },
    settings: {
      region: 'us-east-1',
      skip_credentials_validation: true,
      skip_metadata_api_check: true,
      skip_requesting_account_id: true,
      s3_use_path_style: true,
      // This counts attempts, and now and then a connection to moto closes before its reply is read.
      max_retries: 4,
    },
    async stop() {
      process.off('exit', kill);
      if (child.exitCode !== null || child.signalCode !== null) return;
      kill();
      await once(child, 'exit');
    },
  };
}
