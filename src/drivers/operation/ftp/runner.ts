import { Readable } from 'node:stream';
import {
  Client,
  enterPassiveModeIPv6,
  FTPError,
  type FTPContext,
  type FTPResponse,
} from 'basic-ftp';
import { connectForPassiveTransfer, parsePasvResponse } from 'basic-ftp/dist/transfer.js';
import {
  amountOf,
  entriesOf,
  flagOf,
  itemsOf,
  problemsIn,
  textOf,
} from '../../../model/calls/fields.js';
import { ftpFileFields, ftpLoginFields } from '../../../model/calls/login-fields.js';
import { messageOf } from '../../../model/diagnostic.js';
import { attempting, Fault, refuse, type Attempt } from '../calls/attempt.js';
import { fileOf } from '../calls/surroundings.js';
import { plainAt } from '../fields.js';
import type { Runner } from '../runner.js';

/** How long a server may stay silent, in milliseconds. */
const patience = 60_000;

/** Uploads files, or deletes those that were. The runtime property `files` lists them. */
export const ftpRunner: Runner = {
  check: () => [],
  run: (job) => attempting(job, job.text === 'upload' ? upload : remove),
};

async function upload(attempt: Attempt): Promise<void> {
  const { job, inputs } = attempt;
  const { files = null, raw_files = null } = inputs;
  refuse(problemsIn({ files, raw_files }, ftpFileFields, 'an FTP task'));
  const contents = new Map([
    ...entriesOf(files).map(([name, it]): [string, Buffer] => [name, Buffer.from(textOf(it))]),
    ...entriesOf(raw_files).map(([name, it]): [string, Buffer] => [name, fileOf(job, textOf(it))]),
  ]);
  const uploaded = uploadsOf(attempt);
  await inSession(attempt, async (client) => {
    for (const [name, bytes] of contents) {
      // Read only once the server has agreed, and from then on there may be a part to delete.
      const source = function* (): Iterable<Buffer> {
        record(uploaded.add(name), attempt);
        yield bytes;
      };
      await doing(`upload ${name}`, client.uploadFrom(Readable.from(source()), name));
      attempt.log(`uploaded ${name}`);
    }
  });
}

async function remove(attempt: Attempt): Promise<void> {
  const remaining = uploadsOf(attempt);
  if (remaining.size === 0) return;
  await inSession(attempt, async (client) => {
    for (const name of remaining) {
      await doing(`delete ${name}`, removeFile(client, name));
      remaining.delete(name);
      record(remaining, attempt);
      attempt.log(`deleted ${name}`);
    }
  });
}

/** 550 stands both for a file that is gone and for a refusal, so the server is asked again. */
async function removeFile(client: Client, name: string): Promise<void> {
  try {
    await client.remove(name);
  } catch (thrown) {
    const isUnavailable = thrown instanceof FTPError && thrown.code === 550;
    if (!isUnavailable || /denied|permission|privilege/i.test(thrown.message)) throw thrown;
    const { code } = await client.sendIgnoringError(`SIZE ${name}`);
    if (code !== 550) throw thrown;
  }
}

function uploadsOf({ job }: Attempt): Set<string> {
  const names = plainAt(job.ctx.ownProperties, 'files');
  return new Set(itemsOf(names).map((it) => textOf(it)));
}

function record(names: ReadonlySet<string>, { job }: Attempt): void {
  job.ctx.ownWrites.set('files', [...names]);
}

async function inSession(attempt: Attempt, work: (client: Client) => Promise<void>): Promise<void> {
  const { ip = null, port = null, user = null } = attempt.inputs;
  const { password, tls, verify } = attempt.settings;
  refuse(problemsIn({ ip, port, user, ...attempt.settings }, ftpLoginFields, 'an FTP login'));
  const host = textOf(ip);
  // The library would take no name for this machine.
  if (host === '') throw new Fault('has no "ip" in its "resource_config"');

  const client = new Client(patience);
  client.prepareTransfer = enterPassiveMode;
  const close = (): void => client.close();
  attempt.signal.throwIfAborted();
  attempt.signal.addEventListener('abort', close);
  try {
    const entering = client.access({
      host,
      port: amountOf(port ?? 21),
      user: textOf(user) || 'anonymous',
      password: textOf(password) || (textOf(user) === '' ? 'anonymous@' : ''),
      secure: flagOf(tls) === true,
      secureOptions: { rejectUnauthorized: flagOf(verify) !== false },
    });
    await doing(`log in to ${host}`, entering);
    attempt.start();
    await work(client);
  } finally {
    attempt.signal.removeEventListener('abort', close);
    close();
  }
}

/** As Python's ftplib does, this ignores the address that the server gives for the data. */
async function enterPassiveMode(ftp: FTPContext): Promise<FTPResponse> {
  const { remoteAddress = '', remoteFamily } = ftp.socket;
  if (remoteFamily === 'IPv6') return enterPassiveModeIPv6(ftp);
  const response = await ftp.request('PASV');
  await connectForPassiveTransfer(remoteAddress, parsePasvResponse(response.message).port, ftp);
  return response;
}

/** A reply from 500 on is final, and anything else may pass. */
async function doing(action: string, work: Promise<unknown>): Promise<void> {
  await work.catch((thrown: unknown) => {
    const isFinal = thrown instanceof FTPError && thrown.code >= 500;
    throw new Fault(`could not ${action} (${messageOf(thrown).trim()})`, !isFinal);
  });
}
