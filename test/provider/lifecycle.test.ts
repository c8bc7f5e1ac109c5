import { describe, expect, it } from 'vitest';
import type { ResourceObject } from '../../src/model/driver.js';
import { formatJson } from '../../src/model/json.js';
import { conceal, holdsSecret, reveal } from '../../src/model/secret.js';
import { ExactNumber, unknown } from '../../src/model/value.js';
import { scratchFolder } from '../support/provider-host.js';
import { refusal } from '../support/refusal.js';
import { loggedCalls, useThing } from '../support/provider-stand-in/thing.js';

function privateText(object: ResourceObject | null): string {
  return Buffer.from(reveal(object?.memo ?? {}).value['private'] as string, 'base64').toString();
}

describe('a protocol 6 resource', () => {
  it('keeps the computed members of nested attributes through an update', async () => {
    const thing = await useThing();
    const inputs = {
      name: 'a',
      rules: [{ port: 80 }, { port: 443 }, { port: '80' }],
      steps: { port: 1 },
      routes: { home: { port: 2 } },
    };
    const made = await thing.make(inputs);
    expect((await thing.replan(made, inputs)).after).toEqual(reveal(made.value).value);

    const edited = { ...inputs, rules: [{ port: 22 }, { port: 80 }] };
    const { after, replacePaths } = await thing.replan(made, edited);
    expect(replacePaths).toEqual([]);
    expect(after).toMatchObject({
      rules: [
        { id: 'rule-80', port: 80 },
        { id: unknown, port: 22 },
      ],
      steps: [{ id: 'rule-1' }],
      routes: { home: { id: 'rule-2' } },
    });
    const updated = await thing.make(edited, { prior: made });
    expect(updated.value['rules']).toMatchObject([{ id: 'rule-22' }, { id: 'rule-80' }]);
    expect(await thing.delete(updated)).toEqual({ object: null, diagnostics: [] });
  });

  it('carries dynamic values and their types through state', async () => {
    const folder = scratchFolder();
    const thing = await useThing({ folder });
    const payload = { list: [1, 'a', null], big: new ExactNumber('0.12345678901234567890123') };
    const refreshed = await thing.refresh(await thing.make({ name: 'a', payload }));
    expect(refreshed?.value).toMatchObject({ payload, echo: ['a', 'b'] });
    expect(loggedCalls(folder, 'UpgradeResourceState')[0]?.text).toContain(
      '"echo":{"type":["set","string"],"value":["a","b"]}',
    );
  });

  it('passes private data and identity from each call to the next', async () => {
    const folder = scratchFolder();
    const thing = await useThing({ folder });
    const refreshed = await thing.refresh(await thing.make({ name: 'a' }));
    const updated = await thing.make({ name: 'a', size: 1 }, { prior: refreshed });
    expect(privateText(updated)).toBe('plan;apply;read;plan;apply;');
    expect(refreshed?.memo['identity']).toEqual({ version: 1, value: { key: 'thing-1' } });
    expect(holdsSecret(updated.memo)).toBe(false);

    await thing.delete(updated);
    expect(loggedCalls(folder, 'ApplyResourceChange').at(-1)?.text).toContain('apply;plan-delete;');
  });

  it('sends a write-only value in plan and apply, and conceals the notes from then on', async () => {
    const folder = scratchFolder();
    const thing = await useThing({ folder });
    const made = await thing.make({ name: 'a', password_wo: 'hunter2' });
    const told = loggedCalls(folder).filter(({ text }) => text.includes('hunter2'));
    expect(told.map(({ name }) => name)).toEqual([
      'ValidateResourceConfig',
      'PlanResourceChange',
      'ApplyResourceChange',
    ]);
    expect(formatJson(reveal(made).value)).not.toContain('hunter2');
    expect(holdsSecret((await thing.refresh(made))?.memo ?? {})).toBe(true);
  });

  it('conceals a sensitive member, and the whole of a set with a secret in it', async () => {
    const thing = await useThing();
    const made = await thing.make({
      name: 'a',
      login: { user: 'ann' },
      rules: [{ port: conceal(1) }, { port: 2 }],
      steps: [{ port: 1 }, { port: conceal(2) }],
    });
    expect(reveal(made.value).paths).toEqual([['login', 'token'], ['rules'], ['steps', 1, 'port']]);
  });

  it('upgrades state and identity from an earlier release, and refuses the way back', async () => {
    const old = await useThing({ environment: { STANDIN_RELEASE: '0' } });
    const made = await old.make({ title: 'a', obsolete: 'x', payload: [true] });
    const upgraded = await (await useThing()).refresh(made);
    expect(upgraded).toMatchObject({
      schemaVersion: 1,
      value: { name: 'a', payload: [true], echo: ['a', 'b'] },
      memo: { identity: { version: 1, value: { key: 'thing-1' } } },
    });
    expect(await refusal(old.refresh(upgraded ?? made))).toMatchObject([
      { code: 'provider-too-old' },
    ]);
  });

  it('passes warnings on', async () => {
    const thing = await useThing();
    await thing.validate({ name: 'a', fault: 'warn' });
    expect(thing.warnings).toEqual([
      {
        severity: 'warning',
        code: 'provider-warning',
        message: 'Old: Use another.',
        path: ['fault'],
      },
    ]);
  });
});
