import { readFile } from 'node:fs/promises';
import type { ClientCertificate } from './dial.js';
import type { ClusterEntry, UserEntry } from './kubeconfig.js';
import { causeOf, Obstacle } from './obstacle.js';

export async function authorityOf(cluster: ClusterEntry): Promise<string | undefined> {
  const file = cluster['certificate-authority'];
  return readPem('certificate authority', file, cluster['certificate-authority-data']);
}

export async function certificateOf(user: UserEntry): Promise<ClientCertificate | undefined> {
  const file = user['client-certificate'];
  const cert = await readPem('client certificate', file, user['client-certificate-data']);
  const key = cert && (await readPem('client key', user['client-key'], user['client-key-data']));
  return cert && key ? { cert, key } : undefined;
}

export function base64Of(pem: string | undefined): string | undefined {
  return pem && Buffer.from(pem).toString('base64');
}

async function readPem(what: string, file?: string, data?: string): Promise<string | undefined> {
  const decoded = data && Buffer.from(data, 'base64').toString();
  const pem = file === undefined ? decoded : await readCredentialFile(what, file);
  if (pem === undefined || pem.includes('-----BEGIN')) return pem;
  throw new Obstacle(`the ${what} is not in PEM form`);
}

export async function readCredentialFile(what: string, file: string): Promise<string> {
  try {
    return (await readFile(file, 'utf8')).replace(/^\uFEFF/, '');
  } catch (thrown) {
    // What was taken for a path may be a key that lost its first line.
    const shown = /\n|[\w+=]{40}/.test(file) ? '' : ` ${file}`;
    throw new Obstacle(`the ${what} file${shown} cannot be read (${causeOf(thrown)})`);
  }
}
