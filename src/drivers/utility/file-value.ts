import { isUtf8 } from 'node:buffer';
import { pythonText } from '../../model/python-text.js';
import { lift } from '../../model/secret.js';
import { Literal, type ValueMap } from '../../model/value.js';
import { usualMode, type FoundFile } from './disk.js';
import { invalid, plainAt, requireText, textAt } from './fields.js';

/** A mode is read as it was typed, so that 644 and 0644 are one. */
export function validateFile(inputs: ValueMap): ValueMap {
  requireText(inputs, 'path', /^[^\0]+$/, 'must be text that is not empty');
  if (plainAt(inputs, 'owner') !== null) {
    requireText(inputs, 'owner', /^[^\s:-][^\s:]*(:[^\s:]+)?$/, 'must be USER or USER:GROUP');
  }
  const mode = lift([inputs['mode'] ?? null], ([given = null]) => {
    const digits = given instanceof Literal ? given.text : pythonText(given);
    if (/^0*[0-7]{1,4}$/.test(digits)) return usualMode(digits);
    throw invalid('mode', 'must be in octal digits, such as 644');
  });
  return { ...inputs, mode };
}

export function valueFor(inputs: ValueMap): ValueMap {
  const { path = null, content = null, encoding = 'utf8', owner = null, mode = null } = inputs;
  return { path, content, encoding, owner, mode };
}

/** Undefined while the content is unknown. */
export function bytesOf(value: ValueMap): Buffer | undefined {
  const content = textAt(value, 'content');
  const encoding = textAt(value, 'encoding') === 'base64' ? 'base64' : 'utf8';
  return content === undefined ? undefined : Buffer.from(content, encoding);
}

export function holds(found: FoundFile | undefined, value: ValueMap): boolean {
  return found !== undefined && bytesOf(value)?.equals(found.bytes) === true;
}

/** What a file is, spelled as in `expected` wherever the two agree. */
export function observed(found: FoundFile, expected: ValueMap): ValueMap {
  const encoding = isUtf8(found.bytes) ? 'utf8' : 'base64';
  const [user, group] = textAt(expected, 'owner')?.split(':') ?? [];
  const isOwnerSame =
    (user === undefined || found.user.includes(user)) &&
    (group === undefined || found.group.includes(group));
  return {
    ...expected,
    ...(!holds(found, expected) && { content: found.bytes.toString(encoding), encoding }),
    ...(!isOwnerSame && { owner: `${found.user[0]}:${found.group[0]}` }),
    mode: found.mode,
  };
}
