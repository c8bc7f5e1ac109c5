import { readFile } from 'node:fs/promises';
import { Agent } from 'node:https';
import { S3Client, type S3ClientConfig } from '@aws-sdk/client-s3';
import { failure, messageOf } from '../../../model/diagnostic.js';
import type { StoreOptions } from '../../../model/store.js';

type Environment = StoreOptions['environment'];

export const defaultRegion = 'us-east-1';

/** A client with the usual AWS settings. What `environment` lacks, the SDK looks for by itself. */
export async function connect(environment: Environment): Promise<S3Client> {
  const endpoint = endpointOf(environment);
  const settings = {
    endpoint,
    region: environment['AWS_REGION'] || environment['AWS_DEFAULT_REGION'] || undefined,
    credentials: keysOf(environment),
    profile: environment['AWS_PROFILE'] || undefined,
    // The SDK hands these two on to its credential chain.
    filepath: environment['AWS_SHARED_CREDENTIALS_FILE'] || undefined,
    configFilepath: environment['AWS_CONFIG_FILE'] || undefined,
    requestHandler: { httpsAgent: new Agent({ keepAlive: true, ca: await bundleOf(environment) }) },
    maxAttempts: 1,
    // Not every S3 server knows these, and the signature covers each body anyway.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    expectContinueHeader: false,
  } as const;

  // Only a client can tell the region and the endpoint that a profile names.
  const { config } = quietClient(settings);
  const region = await config.region().catch(() => defaultRegion);
  const override = endpoint ?? (await config.serviceConfiguredEndpoint?.());
  return quietClient({ ...settings, region, forcePathStyle: override !== undefined });
}

/** The first client of a process warns that later SDKs will drop Node 20, unless this is set. */
function quietClient(settings: S3ClientConfig): S3Client {
  const name = 'AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED';
  const before = process.env[name];
  process.env[name] = 'true';
  try {
    return new S3Client(settings);
  } finally {
    if (before === undefined) delete process.env[name];
    else process.env[name] = before;
  }
}

function endpointOf(environment: Environment): string | undefined {
  if (environment['AWS_IGNORE_CONFIGURED_ENDPOINT_URLS'] === 'true') return undefined;
  const name = environment['AWS_ENDPOINT_URL_S3'] ? 'AWS_ENDPOINT_URL_S3' : 'AWS_ENDPOINT_URL';
  const endpoint = environment[name];
  if (!endpoint) return undefined;
  if (/^https?:\/\//i.test(endpoint) && URL.canParse(endpoint)) return endpoint;
  throw failure('invalid-option', `${name} must be a URL that starts with https:// or http://.`);
}

function keysOf(environment: Environment): S3ClientConfig['credentials'] {
  const accessKeyId = environment['AWS_ACCESS_KEY_ID'];
  const secretAccessKey = environment['AWS_SECRET_ACCESS_KEY'];
  if (!accessKeyId && !secretAccessKey) return undefined;
  if (!accessKeyId || !secretAccessKey) {
    const message = 'Set both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or neither.';
    throw failure('invalid-option', message);
  }
  const sessionToken = environment['AWS_SESSION_TOKEN'] || undefined;
  return { accessKeyId, secretAccessKey, sessionToken };
}

async function bundleOf(environment: Environment): Promise<Buffer | undefined> {
  const path = environment['AWS_CA_BUNDLE'];
  if (!path) return undefined;
  return readFile(path).catch((cause: unknown) => {
    throw failure('invalid-option', `AWS_CA_BUNDLE cannot be read: ${messageOf(cause)}`, { cause });
  });
}
