import { resolve } from 'node:path';
import { readCloudifySecrets } from '../formats/cloudify-secrets.js';
import { fernetOpener } from '../formats/fernet.js';
import { isSecretName, secretNameRule } from '../formats/shared-secrets.js';
import { error, failure, warning } from '../model/diagnostic.js';
import { shortestSecret } from '../model/redaction.js';
import { suggest } from '../model/suggestion.js';
import { member } from '../model/value.js';
import { secretPrefix, withCommand, type Command } from './command.js';
import { answerOf, type Askable } from './askable.js';
import type { CommonOptions, LockOptions } from './options.js';
import { loadProject, type Project } from './project.js';
import { changeSecrets, openStoreKey, withSecretsLease } from './store-key.js';
import { readSecrets } from './stored-secrets.js';
import { readText } from './text-file.js';

export interface SecretsSetOptions extends CommonOptions, LockOptions {
  readonly name: string;
  readonly value?: Askable;
  /** A file whose whole text is the value, in place of `value`. */
  readonly file?: string;
}

/** Stores a value for `get_secret`, or replaces it. */
export function secretsSet(options: SecretsSetOptions): Promise<void> {
  return withCommand(options, async (command) => {
    const { name, file } = options;
    // It is not quoted, as it may be `NAME=VALUE`.
    if (!isSecretName(name)) {
      throw failure('invalid-secret-name', 'That cannot name a secret.', { hint: secretNameRule });
    }
    if (file !== undefined && options.value !== undefined) {
      throw failure('invalid-option', 'Give a value or a file, and not both.');
    }
    const project = await loadProject(command, options);
    const value = await (file === undefined ? answerOf(options.value) : textOf(command, file));
    if (!value) throw failure('empty-secret', `The value for "${name}" is empty.`);
    const putting = { ...options, purpose: 'secrets set', overwrite: true };
    await putSecrets(command, project, putting, new Map([[name, value]]));
  });
}

export type ListedSecret = {
  readonly name: string;
  /** ISO 8601, as is `updated`. */
  readonly created: string;
  readonly updated: string;
};

/** Needs no passphrase. */
export function secretsList(options: CommonOptions = {}): Promise<ListedSecret[]> {
  return withCommand(options, async (command) => {
    const { secrets } = await readSecrets(command, await loadProject(command, options));
    return [...secrets.values()].map(({ name, created, updated }) => ({ name, created, updated }));
  });
}

export interface SecretsRemoveOptions extends CommonOptions, LockOptions {
  readonly names: readonly string[];
}

/** Removes all of the secrets or none, and needs no passphrase. */
export function secretsRemove(options: SecretsRemoveOptions): Promise<void> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    await withSecretsLease(command, project, { ...options, purpose: 'secrets rm' }, (lease) =>
      changeSecrets(lease, ({ salt, secrets }) => {
        const missing = options.names.filter((name) => !secrets.has(name));
        command.check(
          missing.map((name) =>
            error('missing-secret', `The store has no secret "${name}".`, {
              hint: suggest(name, secrets.keys()),
            }),
          ),
        );
        const gone = new Set(options.names);
        return { salt, secrets: new Map([...secrets].filter(([name]) => !gone.has(name))) };
      }),
    );
  });
}

export interface SecretsImportOptions extends CommonOptions, LockOptions {
  /** What `cfy secrets export` wrote. */
  readonly file: string;
  /** Whose secrets to take, besides the global ones, from a file that has several tenants'. */
  readonly tenant?: string;
  /** Whether to replace a secret that has another value. */
  readonly overwrite?: boolean;
  /** That of an encrypted file. Default: `TOPOPLAN_IMPORT_PASSPHRASE`. */
  readonly passphrase?: Askable;
}

/** Imports all of a file's secrets or none, and gives their names. */
export function secretsImport(options: SecretsImportOptions): Promise<string[]> {
  return withCommand(options, async (command) => {
    const { file, tenant } = options;
    const project = await loadProject(command, options);
    const { secrets, warnings } = readCloudifySecrets(await textOf(command, file), file, tenant);
    const isSealed = secrets.some(({ isEncrypted }) => isEncrypted);
    const open = isSealed ? fernetOpener(await passphraseOfFile(command, options)) : undefined;
    const values = secrets.map(({ name, text, isEncrypted }) => {
      const value = isEncrypted ? open?.(text) : text;
      if (value !== undefined) return [name, value] as const;
      throw failure('wrong-passphrase', `The passphrase does not open "${name}" in ${file}.`, {
        hint: 'Give the one that "cfy secrets export" was given.',
      });
    });
    command.report(warnings);
    if (values.length > 0) {
      const putting = { ...options, purpose: 'secrets import' };
      await putSecrets(command, project, putting, new Map(values));
    }
    return values.map(([name]) => name).toSorted();
  });
}

async function passphraseOfFile(command: Command, options: SecretsImportOptions): Promise<string> {
  const given = command.environment['TOPOPLAN_IMPORT_PASSPHRASE'];
  const passphrase = await answerOf(options.passphrase, given);
  if (passphrase) return passphrase;
  throw failure('missing-passphrase', `${options.file} is encrypted.`, {
    hint: 'Set TOPOPLAN_IMPORT_PASSPHRASE to the passphrase that "cfy secrets export" was given.',
  });
}

async function textOf({ directory }: Command, file: string): Promise<string> {
  const text = await readText(resolve(directory, file), file);
  if (text === undefined) throw failure('missing-file', `There is no file ${file}.`);
  return text;
}

async function putSecrets(
  command: Command,
  project: Project,
  options: LockOptions & { readonly purpose: string; readonly overwrite?: boolean },
  values: ReadonlyMap<string, string>,
): Promise<void> {
  await withSecretsLease(command, project, options, (lease) =>
    changeSecrets(lease, async (shared) => {
      const cipher = await openStoreKey(command, project, shared.salt);
      const secrets = new Map(shared.secrets);
      const now = new Date().toISOString();
      const replaced: string[] = [];
      for (const [name, value] of values) {
        const old = secrets.get(name);
        if (old && cipher.open(old.ciphertext) === value) continue;
        if (old) replaced.push(name);
        const ciphertext = cipher.seal(value);
        secrets.set(name, { name, created: now, ...old, ciphertext, updated: now });
      }
      if (replaced.length > 0 && options.overwrite !== true) {
        const message = `The store has other values for: ${replaced.join(', ')}.`;
        throw failure('secret-exists', message, {
          hint: 'Nothing was imported. Pass --overwrite to replace them.',
        });
      }
      return { salt: cipher.salt, secrets };
    }),
  );
  for (const [name, value] of values) warnAbout(command, name, value);
}

function warnAbout(command: Command, name: string, value: string): void {
  if (member(command.environment, secretPrefix + name) !== undefined) {
    const message = `${secretPrefix}${name} is set, and wins over the stored "${name}".`;
    command.report([warning('overridden-secret', message)]);
  }
  if (value !== '' && value.length < shortestSecret) {
    const message = `The secret "${name}" is too short to be found and hidden in logs.`;
    command.report([warning('short-secret', message)]);
  }
}
