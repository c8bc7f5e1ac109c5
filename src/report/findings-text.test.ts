import { expect, it } from 'vitest';
import type { Finding } from '../model/finding.js';
import { findingsText } from './findings-text.js';

const finding: Finding = {
  analyzer: 'baseline',
  rule: 'open-port',
  level: 'mandatory',
  address: 'aws_security_group.web',
  property: 'ingress[0]',
  reason: 'Port 22 is open.',
  file: 'blueprint.yaml',
  line: 7,
  column: 3,
};

function textOf(findings: readonly Finding[], unseen = 0): string {
  const analyzers = [{ name: 'baseline', unseen }];
  return findingsText({ resources: 20, findings, analyzers }, { color: false });
}

it('puts denials first and waived findings last, and folds instances', () => {
  const placed = Array.from({ length: 12 }, (_, at) => ({ ...finding, address: `t.a["p+${at}"]` }));
  const findings: Finding[] = [
    { ...finding, waiver: { reason: 'A bastion', until: '2030-01-01' } },
    {
      analyzer: 'own',
      rule: 'r',
      level: 'advisory',
      address: '',
      property: '',
      reason: 'One.\nTwo.',
    },
    ...placed,
    { ...finding, address: 't.a["p+x"]', reason: 'Port 23 is open.' },
  ];
  expect(textOf(findings, 3)).toMatchInlineSnapshot(`
    "denied baseline/open-port: t.a[*] on 12 instances
        on ["p+0"], ["p+1"], ["p+2"], ["p+3"], ["p+4"], ["p+5"], ["p+6"], ["p+7"] and 4 more
        ingress[0]: Port 22 is open.
        at blueprint.yaml:7:3

    denied baseline/open-port: t.a["p+x"]
        ingress[0]: Port 23 is open.
        at blueprint.yaml:7:3

    advisory own/r: the deployment
        One.
        Two.

    waived baseline/open-port: aws_security_group.web
        ingress[0]: Port 22 is open.
        at blueprint.yaml:7:3
        waived until 2030-01-01: A bastion

    baseline could not be shown 3 resources.
    Policy: 13 denied, 1 advisory, 1 waived (20 resources, 1 analyzer).
    "
  `);
});

it('is one line when there is nothing to say', () => {
  expect(textOf([])).toBe('Policy: no findings (20 resources, 1 analyzer).\n');
});

it('keeps control characters from the terminal', () => {
  const bad = '\u001b[2J\r';
  const texts = { analyzer: bad, rule: bad, address: bad, property: bad, reason: bad, file: bad };
  const text = textOf([{ ...finding, ...texts, waiver: { reason: bad, until: bad } }]);
  expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});
