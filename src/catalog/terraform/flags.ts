import { failure } from '../../model/diagnostic.js';
import { pythonText } from '../../model/python-text.js';
import { isMap, Unknown } from '../../model/value.js';
import { peek } from '../written/preview.js';
import { earlyItems, type Written } from '../written/written.js';

/** These change only how the program prompts, prints or locks, which is topoplan's to decide. */
const moot = new Set([
  'auto-approve',
  'compact-warnings',
  'input',
  'lock',
  'lock-timeout',
  'no-color',
]);

/** The driver's inputs for `flags_override`, whose items are `name`, `name=value` or `{name: value}`. */
export function flagInputs(flags: Written): { parallelism?: number; upgrade?: boolean } {
  const inputs: { parallelism?: number; upgrade?: boolean } = {};
  for (const item of earlyItems(flags)) {
    const given = peek(item.value);
    if (given instanceof Unknown) continue;
    const pairs = isMap(given)
      ? Object.entries(given).map(([name, value]) => [name, pythonText(value)])
      : [pythonText(given).split('=')];
    for (const [written = '', value = 'true'] of pairs) {
      const name = written.replace(/^-+/, '').replaceAll('_', '-');
      if (name === 'parallelism' && /^[1-9]\d*$/.test(value)) inputs.parallelism = Number(value);
      else if (name === 'upgrade') inputs.upgrade = value.toLowerCase() === 'true';
      else if (!moot.has(name)) {
        throw failure('unsupported', `The Terraform flag -${name} is not supported.`, {
          ...item.locate(),
          hint: 'flags_override takes upgrade, and parallelism with a count.',
        });
      }
    }
  }
  return inputs;
}
