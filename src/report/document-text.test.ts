import { expect, it } from 'vitest';
import { changeJson, planOf, readJson } from '../../test/support/foreign.js';
import { documentText } from './document-text.js';

function textOf(json: object, showSensitive = false): string {
  return documentText(readJson(json), { color: false, showSensitive });
}

it('shows a change of a secret only when asked to', () => {
  const change = { before: { key: 'a' }, after: { key: 'b' }, after_sensitive: { key: true } };
  const plan = planOf([changeJson('a', { actions: ['update'], ...change })]);
  expect(textOf(plan)).toContain('~ key: (sensitive value) -> (sensitive value)');
  expect(textOf(plan, true)).toContain('~ key: "a" -> "b"');
});

it('counts an object that is forgotten for a new one as left in place', () => {
  const change = { actions: ['forget', 'create'], before: { size: 1 }, after: { size: 2 } };
  expect(textOf(planOf([changeJson('a', change)]))).toMatchInlineSnapshot(`
    "+ create t.a (the old one is left in place)
        ~ size: 1 -> 2

    Plan: 1 to create, 0 to update, 0 to replace, 0 to delete, 1 to leave in place.
    "
  `);
});

it('does not call a failed plan clean', () => {
  expect(textOf(planOf([]))).toBe('No changes.\n');
  expect(textOf(planOf([], { errored: true }))).toBe(
    'Planning failed, so this cannot be applied.\n',
  );
});

it("lists a state's resources and outputs", () => {
  const resource = { address: 't.a\u001b', mode: 'managed', type: 't', name: 'a', tainted: true };
  const values = {
    outputs: { ports: { value: [22] }, key: { value: 'k', sensitive: true } },
    root_module: { resources: [{ ...resource, values: { id: 'i-1' } }] },
  };
  expect(textOf({ format_version: '1.0', values })).toMatchInlineSnapshot(`
    "Resources:
      t.a\\u001b (tainted)  id: "i-1"

    Outputs:
      ports: [22]
      key: (sensitive value)

    State: 1 resource.
    "
  `);
});
