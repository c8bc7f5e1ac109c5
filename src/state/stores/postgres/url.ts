import { failure, type TopoplanError } from '../../../model/diagnostic.js';

const shape =
  /^postgres(?:ql)?:\/\/(?:(?<user>[^@/:]*)(?::(?<password>[^@/]*))?@)?(?:\[(?<address>[^\]@]+)\]|(?<host>[^@/?:]*))(?::(?<port>[^@/?]*))?(?:\/(?<dbname>[^@?]*))?(?:\?(?<query>[^@]*))?$/;

/** It quotes nothing, since any part of a URL that cannot be read may belong to a password. */
function malformed(): TopoplanError {
  return failure('invalid-store', 'The PostgreSQL URL of the store cannot be read.', {
    hint: 'Write postgres://USER@HOST:PORT/DATABASE?NAME=VALUE, and percent-encode any @ / & or % within a part.',
  });
}

function decode(text: string): string {
  if (text.includes('%00')) throw malformed();
  try {
    return decodeURIComponent(text);
  } catch {
    throw malformed();
  }
}

/** What a URL sets, by libpq's keywords. Unlike a web URL it may have no host, and `+` is no space. */
export function parametersOf(url: string): Map<string, string> {
  const groups = shape.exec(url)?.groups;
  if (!groups) throw malformed();
  const { query = '', address, host = address, ...others } = groups;
  const parameters = new Map<string, string>();
  for (const [name, value] of Object.entries({ host, ...others })) {
    if (value) parameters.set(name, decode(value));
  }
  for (const pair of query.split('&').filter(Boolean)) {
    const equals = pair.indexOf('=');
    if (equals < 1) throw malformed();
    parameters.set(decode(pair.slice(0, equals)), decode(pair.slice(equals + 1)));
  }
  return parameters;
}
