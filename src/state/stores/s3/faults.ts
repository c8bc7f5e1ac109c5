import { failure, messageOf, systemCodeOf, type TopoplanError } from '../../../model/diagnostic.js';

/** What the SDK adds to an error that comes of a reply. */
interface Replied extends Error {
  readonly $metadata?: { readonly httpStatusCode?: number; readonly clockSkewCorrected?: boolean };
  readonly $response?: { readonly headers?: Readonly<Record<string, string>> };
  readonly Region?: string;
}

const passingStatuses = new Set([408, 429, 500, 502, 503, 504]);
const passingNames = new Set([
  'ConditionalRequestConflict',
  'OperationAborted',
  'RequestTimeout',
  'TimeoutError',
]);
const passingCodes = new Set([
  'EAI_AGAIN',
  'ECONNABORTED',
  'ECONNREFUSED',
  'ECONNRESET',
  'EHOSTUNREACH',
  'ENETDOWN',
  'ENETUNREACH',
  'ENOTFOUND',
  'EPIPE',
  'ETIMEDOUT',
]);

function replied(thrown: unknown): Replied {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

/** S3's code for an error, such as `NoSuchKey`. */
export function nameOf(thrown: unknown): string {
  return replied(thrown).name;
}

export function statusOf(thrown: unknown): number | undefined {
  return replied(thrown).$metadata?.httpStatusCode;
}

/** Whether the same request may succeed later. */
export function isPassing(thrown: unknown): boolean {
  return (
    passingStatuses.has(statusOf(thrown) ?? 0) ||
    passingNames.has(nameOf(thrown)) ||
    passingCodes.has(systemCodeOf(thrown) ?? '') ||
    replied(thrown).$metadata?.clockSkewCorrected === true
  );
}

/** `action` is the IAM action of the request, and `region` the one that it was signed for. */
export function requestFailure(
  cause: unknown,
  request: { readonly action: string; readonly url: string; readonly region: string },
): TopoplanError {
  const { action, url, region } = request;
  const status = statusOf(cause);
  const reply = status === undefined ? '' : `${nameOf(cause)} (${status}): `;
  // When every address of a host refuses the connection, Node gives only a code.
  const reason = messageOf(cause) || systemCodeOf(cause);
  const message = `${action} on ${url} failed: ${reply}${reason}`;
  return failure('store-failed', message, { cause, hint: hintFor(cause, action, region) });
}

function hintFor(cause: unknown, action: string, region: string): string | undefined {
  const { name, $response, Region } = replied(cause);
  const actual = $response?.headers?.['x-amz-bucket-region'] ?? Region;
  const isMisdirected = [301, 307, 400].includes(statusOf(cause) ?? 0);
  if (isMisdirected && actual && actual !== region) {
    return `The bucket is in ${actual}, not ${region}. Set AWS_REGION=${actual}.`;
  }
  if (name === 'AccessDenied') return `Allow ${action}. docs/s3.md lists what a run needs.`;
  if (name === 'CredentialsProviderError') {
    return 'Set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.';
  }
  if (/CERT|UNABLE_TO_VERIFY/.test(systemCodeOf(cause) ?? '')) {
    return 'If a private authority signed the certificate, name its file in AWS_CA_BUNDLE.';
  }
  return undefined;
}
