import { readForeign } from '../formats/foreign.js';
import type { Sealer } from '../formats/property-values.js';
import { TopoplanError } from '../model/diagnostic.js';
import type { ForeignDocument } from '../model/document.js';
import { Cipher } from '../state/cipher.js';
import type { Command } from './command.js';
import { readLargeFile } from './text-file.js';

/** Reads a plan or state of Terraform's, OpenTofu's or Pulumi's. */
export async function openForeign(command: Command, file: string): Promise<ForeignDocument> {
  const text = (await readLargeFile(command.directory, file)).toString();
  const document = readForeign(text, file, { sealerFor: (salt) => sealerFor(command, salt) });
  command.redactor.learn(document.secrets);
  command.report(document.warnings);
  return document;
}

/** Pulumi's own passphrase must fit if it is set. Ours is tried, for a state that we exported. */
function sealerFor({ environment, passphrase }: Command, salt: string): Sealer | undefined {
  const given = environment['PULUMI_CONFIG_PASSPHRASE'];
  const theirs = { description: 'PULUMI_CONFIG_PASSPHRASE', get: () => given ?? '' };
  const cipher = new Cipher(given === undefined ? passphrase : theirs, salt);
  try {
    cipher.unlock();
    return cipher;
  } catch (thrown) {
    if (given !== undefined || !(thrown instanceof TopoplanError)) throw thrown;
    return undefined;
  }
}
