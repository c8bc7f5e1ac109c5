import { describe, expect, it } from 'vitest';
import { refusal } from '../../test/support/refusal.js';
import { rendererFor } from './jinja.js';
import { conceal } from './secret.js';
import { isMap, type ValueMap } from './value.js';
import { parseYaml } from './yaml.js';

const { value } = parseYaml(
  `{t: yes, f: false, n: null, s: web, i: 3, x: 1.5, v: 1.0, big: 9007199254740993,
    l: [a, true, null, "it's"], m: {a: 1, b: {c: [2.0]}}}`,
  'variables.yaml',
);
const variables = isMap(value) ? value : {};

async function render(template: string, given: ValueMap = variables): Promise<string> {
  return (await rendererFor(template))(template, given, 'pod.yaml');
}

describe('Jinja', () => {
  // Each result is what Jinja2 3.1 gives.
  it.each([
    ['{{ t }} {{ f }} {{ n }} [{{ missing }}]', 'True False None []'],
    ['{{ i }} {{ x }} {{ v }} {{ big }} {{ 4 / 2 }}', '3 1.5 1.0 9007199254740993 2.0'],
    ['{{ l }} {{ m }}', `['a', True, None, "it's"] {'a': 1, 'b': {'c': [2.0]}}`],
    ['{% for k, e in m.items() %}{{ k }};{% endfor %}', 'a;b;'],
    ['{{ m.get("z", 7) }} {{ s.upper() }} {{ "a,b".split(",")[1] }}', '7 WEB b'],
    ['{{ missing | default("d") }} {{ n | default("d") }} {{ t | lower }}', 'd None true'],
    ['a  {{- s -}}  b {{ i > 2 }} [{{ 1 if f }}]', 'awebb True []'],
    ['{{ {"a": {"b": "}}"}}["a"]["b"] }} {{ "<&>" }}', '}} <&>'],
    ['{% raw %}{{ t }}{% endraw %}{# {{ t }} #}', '{{ t }}'],
    ['{% macro p(a) %}<{{ a }}>{% endmacro %}{{ p(t) }}', '<True>'],
    ['{% for e in missing %}x{% else %}none{% endfor %}', 'none'],
    ['{{ "a\\nb" | indent(2) }} {{ s | tojson }}', 'a\n  b "web"'],
    ['a\r\n{{ s }}\r\n', 'a\nweb'],
    ['{{ m.get("b", {}).get("z", [1, 2])[1] + 1 }} {{ m.get("a", 7) }}', '3 1'],
    ['{% if not m.get("z", false) %}{{ m | tojson }}{% endif %}', '{"a": 1, "b": {"c": [2.0]}}'],
    ['plain\r\ntext\n', 'plain\ntext'],
  ])('renders %j', async (template, expected) => {
    expect(await render(template)).toBe(expected);
  });

  it.each([
    ['a\n{% if %}', 2, 'syntax error'],
    ['a\n\n{{ s | b64encode }}', 3, 'b64encode'],
    ['a\n{{ missing.key }}', 2, 'undefined'],
    ['a\n{{ s', 2, 'syntax error'],
  ])('points at the mistake in %j', async (template, line, cause) => {
    const [found] = await refusal(render(template));
    expect(found).toMatchObject({ code: 'invalid-template', file: 'pod.yaml', line });
    expect(found?.message).toContain(cause);
  });

  it('quotes no secret in an error', async () => {
    const found = await refusal(render('{{ pin // 0 }}', { pin: conceal(73519) }));
    expect(JSON.stringify(found)).not.toContain('73519');
  });
});
