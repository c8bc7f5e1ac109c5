import { failure } from '../../../model/diagnostic.js';

export interface Place {
  readonly bucket: string;
  /** Empty, or ending in a slash. */
  readonly prefix: string;
}

/** As in the AWS CLI, the prefix is taken as it is written, with no percent-decoding. */
export function placeOf(url: string): Place {
  const [, bucket, path = ''] = /^s3:\/\/([\w.-]{3,255})(?:\/([^?#]*))?$/.exec(url) ?? [];
  const prefix = path === '' || path.endsWith('/') ? path : `${path}/`;
  const folders = prefix.split('/').slice(0, -1);
  if (bucket === undefined || folders.some((name) => ['', '.', '..'].includes(name))) {
    // The URL is not repeated, as it may hold a password.
    throw failure('invalid-store', 'An S3 store is written s3://bucket or s3://bucket/prefix.', {
      hint: 'It has no keys, port or query, and no folder that is empty, "." or "..". Settings come from AWS_PROFILE, AWS_REGION, AWS_ENDPOINT_URL_S3 and the like.',
    });
  }
  return { bucket, prefix };
}
