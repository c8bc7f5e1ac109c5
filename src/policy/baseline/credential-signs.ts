import type { Level } from '../kit/index.js';

/** Why a value is taken for a credential. `what` never holds any part of the value. */
export interface Sign {
  readonly what: string;
  readonly level: Level;
}

const shapes: readonly (readonly [what: string, shape: RegExp, level?: Level])[] = [
  [
    'a private key',
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[^]{0,200}?[A-Za-z0-9+/]{40}/,
  ],
  ['a GitHub token', /\b(?:gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{40})/],
  ['a GitLab token', /\bglpat-[\w-]{20}/],
  ['a Slack token', /\bxox[abprs]-\d{6,20}-[\w-]{10}/],
  ['a Slack webhook', /hooks\.slack\.com\/services\/T\w{6,20}\/B\w{6,20}\/\w{20}/],
  ['a Stripe key', /\b[sr]k_live_[A-Za-z0-9]{20}/],
  ['an npm token', /\bnpm_[A-Za-z0-9]{36}/],
  ['a Vault token', /\bhvs\.[\w-]{24}/],
  ['an Azure storage key', /\bAccountKey=[A-Za-z0-9+/]{86}==/],
  // The first is only half of a credential, and the second is often meant for browsers.
  ['an AWS access key', /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/, 'advisory'],
  ['a Google API key', /\bAIza[\w-]{35}/, 'advisory'],
];

const urlPassword = /:\/\/[^\s/:@]{0,100}:([^\s/@]{1,200})@/;

/** One pass clears nearly all text. */
const anyShape = new RegExp(
  [...shapes.map(([, { source }]) => source), urlPassword.source].join('|'),
);

/** `-----BEGIN` in base64, which is how a Secret's `data` holds a key. */
const encodedPem = 'LS0tLS1CRUdJTi';

const credentialName =
  /(?:pass(?:word|wd|phrase)|(?:secret|secret.?access|api|private).?key|client.?secret|(?:api|auth|access).?token)$/i;
/** In a variable's name these are enough. Elsewhere they tend to name another object. */
const credentialVariable = /^[A-Z0-9_]*(?:PASSWORD|PASSWD|PASSPHRASE|SECRET_ACCESS_KEY)$/;
const likelyVariable = /^(?:[A-Z0-9_]*_)?(?:SECRET|TOKEN|PASS)$/;
/** And these are enough for a value that is sensitive. */
const secretName = /pass|secret|token|credential|auth|key$/i;
/** Secrets hold these beside the credential. */
const publicName =
  /(?:user|name|host|port|database|namespace|region|type|url|public.?key|known.?hosts|\.crt|\.pub|id)$/i;

const standIn =
  /^(?:(?:test|testing|mock|fake|dummy|example|placeholder)(?:[_-]?(?:secret|access|key|token|password))*|none|null|true|false|yes|no|on|off|\d|x+|\*+)$/i;
/** A variable, a template, a file or a reference to a secret store. */
const pointer =
  /^\$(?:[({]|[A-Z_]+$)|^<.*>$|\{\{|^(?:~|\.{1,2})\/|^\/[\w.-]+\/[\w./-]{1,200}$|\.(?:json|pem|key|ya?ml|txt)$|^(?:arn|vault|file|env):/;

/** The surest sign that a value of this name is a credential, if there is any. */
export function signOf(name: string, text: string, isSensitive: boolean): Sign | undefined {
  const byShape = signByShape(text);
  if (byShape?.level === 'mandatory') return byShape;
  const byName = signByName(name, text, isSensitive);
  return byName?.level === 'mandatory' ? byName : (byShape ?? byName);
}

/** What the text is by its own shape, whatever it is called. */
function signByShape(text: string): Sign | undefined {
  if (text.length < 12) return undefined;
  const plain = text.startsWith(encodedPem) ? Buffer.from(text, 'base64').toString() : text;
  if (!anyShape.test(plain)) return undefined;
  const found = shapes.find(([, shape]) => shape.test(plain));
  if (found) return { what: found[0], level: found[2] ?? 'mandatory' };
  const password = urlPassword.exec(plain)?.[1];
  if (
    password === undefined ||
    isNoCredential(password) ||
    /^[%{]\w*\}?$|^pass(?:word)?$/i.test(password)
  ) {
    return undefined;
  }
  return { what: 'a URL with a password', level: 'mandatory' };
}

/** What the text is by what it is called, and by whether it is sensitive. */
function signByName(name: string, text: string, isSensitive: boolean): Sign | undefined {
  const sign = isSensitive ? signOfSensitive(name) : signOfPlain(name);
  return sign && !isNoCredential(text) ? sign : undefined;
}

function signOfSensitive(name: string): Sign | undefined {
  if (publicName.test(name)) return undefined;
  if (secretName.test(name)) return { what: 'a credential', level: 'mandatory' };
  return { what: 'a sensitive value', level: 'advisory' };
}

function signOfPlain(name: string): Sign | undefined {
  if (!credentialName.test(name) && !likelyVariable.test(name)) return undefined;
  if (credentialVariable.test(name)) return { what: 'a credential', level: 'mandatory' };
  return { what: 'what looks like a credential', level: 'advisory' };
}

function isNoCredential(text: string): boolean {
  return standIn.test(text) || pointer.test(text);
}
