import { brokenPromises } from '../../../model/equality.js';
import { valueAt, type Path } from '../../../model/path.js';
import { isKnown } from '../../../model/secret.js';
import { Unknown, type Value, type ValueMap } from '../../../model/value.js';
import { plainAt } from './fields.js';

const decimalPrefixes = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const binaryPrefixes = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];

/** Where a value planned at apply departs from the plan's, in more than the server's spelling. */
export function brokenManifestPromises(promised: ValueMap, planned: ValueMap): Path[] {
  const [before, after] = [plainAt(promised, 'manifest'), plainAt(planned, 'manifest')];
  // An unknown may turn out null, and a kind that was not served may turn out to have no namespace.
  const isLocal = plainAt(promised, 'object') instanceof Unknown;
  const isRespelled = (path: Path): boolean => {
    const [expected, found] = [valueAt(before, path), valueAt(after, path)];
    if (expected === undefined) return false;
    if (found === undefined)
      return isLocal && (!isKnown(expected) || path.join('.') === 'metadata.namespace');
    return spellingOf(expected) !== undefined && spellingOf(expected) === spellingOf(found);
  };
  const paths = brokenPromises(before, after).filter((path) => !isRespelled(path));
  const hasAppeared =
    plainAt(promised, 'preexisting') === false && plainAt(planned, 'preexisting') === true;
  return [...paths.map((path) => ['manifest', ...path]), ...(hasAppeared ? [['preexisting']] : [])];
}

/** One form for each quantity, and for base64 however it is broken into lines. */
function spellingOf(value: Value): string | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const text = String(value);
  const [, digits = '', prefix = ''] =
    /^([+-]?[\d.]+(?:[eE][+-]?\d+)?)([a-zA-Z]*)$/.exec(text) ?? [];
  const [decimal, binary] = [decimalPrefixes.indexOf(prefix), binaryPrefixes.indexOf(prefix)];
  if (digits === '' || (decimal < 0 && binary < 0)) {
    return /^[A-Za-z\d+/=\r\n]+$/.test(text) ? text.replaceAll(/[\r\n]/g, '') : undefined;
  }
  const factor = decimal < 0 ? 1024 ** (binary + 1) : 1000 ** (decimal - 3);
  return (Number(digits) * factor).toPrecision(14);
}
