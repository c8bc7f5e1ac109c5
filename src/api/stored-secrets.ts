import { readSharedSecrets, type SharedSecrets } from '../formats/shared-secrets.js';
import { sharedSecrets } from '../model/store.js';
import { Cipher } from '../state/cipher.js';
import type { Command } from './command.js';
import type { Project } from './project.js';
import { storeOf } from './stores.js';

/** Lets `get_secret` read the store's secrets. None is opened until it is asked for. */
export async function loadSecrets(command: Command, project: Project): Promise<void> {
  const { snapshot } = await (await storeOf(command, project)).read(sharedSecrets);
  let parsed: SharedSecrets | undefined;
  const shared = (): SharedSecrets => (parsed ??= readSharedSecrets(snapshot));
  command.passphrase.storeSalt = () => shared().salt;
  command.storedSecret = (name) => {
    const { salt, secrets } = shared();
    const secret = secrets.get(name);
    return secret && new Cipher(command.passphrase, salt).open(secret.ciphertext);
  };
}

export async function readSecrets(command: Command, project: Project): Promise<SharedSecrets> {
  const { snapshot } = await (await storeOf(command, project)).read(sharedSecrets);
  return readSharedSecrets(snapshot);
}
