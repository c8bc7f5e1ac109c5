import { randomInt } from 'node:crypto';
import { failure } from '../../model/diagnostic.js';
import type { ValueMap } from '../../model/value.js';
import { integerAt, invalid, textAt } from './fields.js';
import type { Content } from './holder-inputs.js';

/** As in Cloudify, the symbols are ASCII's punctuation and the space. */
const alphabets = {
  uppercase: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
  lowercase: 'abcdefghijklmnopqrstuvwxyz',
  digits: '0123456789',
  symbols: ' !"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~',
};

const longest = 4096;

export const passwordContent: Content = {
  fields: { password: true },
  recipe: ['length', ...Object.keys(alphabets)],
  validate(inputs) {
    const length = integerAt(inputs, 'length', 6, longest) ?? longest;
    const groups = groupsOf(inputs);
    if (groups.length === 0) {
      throw failure('invalid-property', 'Every kind of character is ruled out with -1.');
    }
    const needed = groups.reduce((sum, { least }) => sum + least, 0);
    if (needed > length) throw invalid('length', `is less than the ${needed} characters asked for`);
    return inputs;
  },
  async generate(inputs) {
    const groups = groupsOf(inputs);
    const needed = groups.flatMap(({ alphabet, least }) => draw(alphabet, least));
    const length = integerAt(inputs, 'length', 6, longest) ?? 0;
    const password = draw(groups.map(({ alphabet }) => alphabet).join(''), length - needed.length);
    for (const character of needed) password.splice(randomInt(password.length + 1), 0, character);
    return { password: password.join('') };
  },
  locate: async (id) => ({ names: { password: id } }),
  trace(properties) {
    const name = textAt(properties, 'secret_name');
    return name ? { names: { password: name } } : undefined;
  },
};

/** The kinds of character that may occur, with how many of each must. */
function groupsOf(inputs: ValueMap): { alphabet: string; least: number }[] {
  return Object.entries(alphabets)
    .map(([name, alphabet]) => ({ alphabet, least: integerAt(inputs, name, -1, longest) ?? 0 }))
    .filter(({ least }) => least >= 0);
}

function draw(alphabet: string, count: number): string[] {
  return Array.from({ length: count }, () => alphabet.charAt(randomInt(alphabet.length)));
}
