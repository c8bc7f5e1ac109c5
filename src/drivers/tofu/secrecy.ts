import { copyConcealer } from '../../formats/foreign/secrecy.js';
import { failure } from '../../model/diagnostic.js';
import type { ResourceObject } from '../../model/driver.js';
import { readModuleFolder } from '../../model/module/folder.js';
import { secretTexts, shortestSecret } from '../../model/redaction.js';
import { concealAt } from '../../model/secret.js';
import { mapMembers, type ValueMap } from '../../model/value.js';
import { membersAt } from './fields.js';
import type { Code } from './source.js';

/** Conceals the variables that the module calls sensitive, or all of them while its code is not at hand. */
export function withVariablesConcealed(inputs: ValueMap, code: Code | undefined): ValueMap {
  const marked = code && readModuleFolder(code.files, code.directory).sensitiveVariables;
  const names = Object.keys(membersAt(inputs, 'variables')).filter((it) => marked?.has(it) ?? true);
  return concealAt(
    inputs,
    names.map((name) => ['variables', name]),
  );
}

/** The program never knew which values were secret, and its objects keep one that has been rotated. */
export function withOldSecretsConcealed(
  contents: ValueMap,
  prior: ResourceObject | null,
): ValueMap {
  return prior ? mapMembers(contents, copyConcealer([prior.inputs, prior.value])) : contents;
}

/** An address is shown everywhere, so Terraform too refuses a sensitive key. */
export function requireOpenAddresses(addresses: readonly string[], inputs: ValueMap): void {
  const secrets = secretTexts(membersAt(inputs, 'variables'));
  const shows = (key: string, secret: string): boolean =>
    key.includes(secret.length < shortestSecret ? `[${JSON.stringify(secret)}]` : secret);
  const keys = addresses.flatMap((address) => /\[".*/s.exec(address)?.[0] ?? []);
  if (!keys.some((key) => secrets.some((secret) => shows(key, secret)))) return;
  throw failure('secret-key', 'The module uses a secret as a key of for_each.', {
    path: ['variables'],
    hint: 'Give its instances keys that may be shown.',
  });
}
