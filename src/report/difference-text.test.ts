import { expect, it } from 'vitest';
import { conceal } from '../model/secret.js';
import { unknown, type Value } from '../model/value.js';
import { differenceLines } from './difference-text.js';
import { painter } from './style.js';

it.each<[string, Value, Value, string[]]>([
  ['only what differs', { x: 1, y: 2 }, { x: 1, 'y.z': 3 }, ['- a.y: 2', '+ a["y.z"]: 3']],
  ['one new item as one', [1, 2, 3], [0, 1, 2, 3], ['+ a[0]: 0']],
  ['a change within an item', [{ x: 1 }, 2], [{ x: 3 }, 2], ['~ a[0].x: 1 -> 3']],
  ['a change of order', [1, 2], [2, 1], ['~ a[0]: 1 -> 2', '~ a[1]: 2 -> 1']],
  ['the changed lines of a text', 'a\nb\nc', 'a\nB\nc', ['~ a:', '    - b', '    + B']],
  ['an unknown', 'x', unknown, ['~ a: "x" -> (known after apply)']],
  [
    'neither side of a secret',
    'old',
    conceal('new'),
    ['~ a: (sensitive value) -> (sensitive value)'],
  ],
  ['nothing of an unchanged secret', conceal('x'), conceal('x'), []],
  ['control characters as text', null, '\u009b2J\u202e', ['+ a: "\\u009b2J\\u202e"']],
])('shows %s', (_case, before, after, expected) => {
  expect(differenceLines({ a: before }, { a: after }, painter(false))).toEqual(expected);
});
