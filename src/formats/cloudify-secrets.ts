import { error, failure, TopoplanError, warning, type Diagnostic } from '../model/diagnostic.js';
import { formatJson, parseJson } from '../model/json.js';
import { isList, isMap, type Value } from '../model/value.js';
import { isSecretName, secretNameRule } from './shared-secrets.js';

export interface ExportedSecret {
  readonly name: string;
  /** Null where only a secrets provider has it. */
  readonly text: string | null;
  readonly isEncrypted: boolean;
  readonly tenant: string | undefined;
  readonly isGlobal: boolean;
  readonly provider: string | undefined;
}

const code = 'invalid-secrets-file';

/** Reads a file of `cfy secrets export`, and gives what `tenant` sees. No message quotes a value. */
export function readCloudifySecrets(
  text: string,
  file: string,
  tenant: string | undefined,
): { secrets: (ExportedSecret & { text: string })[]; warnings: Diagnostic[] } {
  const read = entriesOf(text, file).map(readEntry);
  const faults = read.flatMap((entry, index) =>
    typeof entry === 'string' ? [error(code, `Entry ${index + 1} ${entry}`, { file })] : [],
  );
  if (faults.length > 0) throw new TopoplanError(faults);
  const all = read.filter((entry) => typeof entry !== 'string');
  const chosen = seenBy(tenant, all, file);
  requireDistinct(chosen, file);

  const warnings = chosen.flatMap((secret) => providerWarning(secret, file));
  if (chosen.length < all.length) {
    const message = `Secrets of other tenants are left out: ${all.length - chosen.length}.`;
    warnings.push(warning('secret-left-out', message, { file }));
  }
  const secrets = chosen.flatMap((it) => (it.text === null ? [] : [{ ...it, text: it.text }]));
  return { secrets, warnings };
}

function entriesOf(text: string, file: string): readonly Value[] {
  const hint = 'Give a file that "cfy secrets export" wrote.';
  let json: Value;
  try {
    json = parseJson(text);
  } catch {
    // The parser's message quotes the text.
    throw failure(code, `${file} is not JSON.`, { file, hint });
  }
  if (!isList(json)) throw failure(code, `${file} is not a list of secrets.`, { file, hint });
  return json;
}

/** Text stands for what is wrong with the entry. */
function readEntry(entry: Value): ExportedSecret | string {
  if (!isMap(entry)) return 'is not a map.';
  const { key, value = null, encrypted = false, tenant_name: tenant, provider, visibility } = entry;
  if (typeof key !== 'string') return 'has no "key".';
  if (!isSecretName(key)) return `has a "key" that cannot name a secret. ${secretNameRule}`;
  if (typeof encrypted !== 'boolean') return `("${key}") needs true or false for "encrypted".`;
  if (value === null && typeof provider !== 'string') return `("${key}") has no "value".`;
  return {
    name: key,
    text: value === null || typeof value === 'string' ? value : formatJson(value),
    isEncrypted: encrypted,
    tenant: typeof tenant === 'string' ? tenant : undefined,
    isGlobal: visibility === 'global',
    provider: typeof provider === 'string' ? provider : undefined,
  };
}

/** An export of one tenant also holds the global secrets of the others. */
function seenBy(tenant: string | undefined, all: ExportedSecret[], file: string): ExportedSecret[] {
  const tenantsOf = (secrets: ExportedSecret[]): string[] =>
    [...new Set(secrets.flatMap((secret) => secret.tenant ?? []))].toSorted();
  const tenants = tenantsOf(all);
  const details = { file, hint: `Pass --tenant with one of: ${tenants.join(', ')}.` };
  if (tenant === undefined) {
    if (tenantsOf(all.filter(({ isGlobal }) => !isGlobal)).length <= 1) return all;
    throw failure('several-tenants', `${file} holds the secrets of several tenants.`, details);
  }
  if (!tenants.includes(tenant)) {
    const message = `${file} has no tenant "${tenant}".`;
    throw failure('unknown-tenant', message, tenants.length > 0 ? details : { file });
  }
  return all.filter((secret) => secret.isGlobal || secret.tenant === tenant);
}

function requireDistinct(secrets: readonly ExportedSecret[], file: string): void {
  const seen = new Set<string>();
  const faults: Diagnostic[] = [];
  for (const { name } of secrets) {
    if (seen.has(name)) faults.push(error(code, `"${name}" is listed more than once.`, { file }));
    seen.add(name);
  }
  if (faults.length > 0) throw new TopoplanError(faults);
}

/** The file does not tell a `local` provider, which uses the exported value, from one that does not. */
function providerWarning({ name, text, provider }: ExportedSecret, file: string): Diagnostic[] {
  if (provider === undefined) return [];
  const details = {
    file,
    hint: `Give it the provider's value with "topoplan secrets set ${name}".`,
  };
  const origin = `"${name}" comes from the secrets provider "${provider}"`;
  return text === null
    ? [warning('secret-left-out', `${origin}, and is left out: the file lacks its value.`, details)]
    : [warning('provided-secret', `${origin}, whose value may differ from the file's.`, details)];
}
