/** The driver of what needs no provider: keys, passwords, stored secrets and files. */
export const utilityDriver = 'utility';

export const keyType = 'topoplan_key';
export const passwordType = 'topoplan_password';
export const secretType = 'topoplan_secret';
export const fileType = 'topoplan_file';
/** A rendered template. It exists in state alone. */
export const textType = 'topoplan_text';

/** What a resource does about a secret of its name that it did not write. */
export type IfExists = 'refuse' | 'use' | 'require' | 'overwrite';

export interface StoredSecret {
  readonly text: string;
  /** It stays when the text changes, and is another once the secret is removed and made anew. */
  readonly id: string;
}

/** The store's shared secrets, as a driver reaches them. */
export interface SecretStore {
  /** What the store had when this command last looked. */
  find(name: string): Promise<StoredSecret | undefined>;
  /** The variable that gives a secret in the store's place, if it is set. */
  variable(name: string): { readonly name: string; readonly text: string } | undefined;
  /**
   * Calls `decide` under the secrets' lock, and stores all of its changes or none. Null removes a
   * secret. `decide` must not throw.
   */
  change(decide: (find: FindSecret) => SecretChanges): Promise<void>;
}

export type FindSecret = (name: string) => StoredSecret | undefined;

export type SecretChanges = ReadonlyMap<string, StoredSecret | null>;
