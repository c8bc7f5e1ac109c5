import { describe, expect, it, vi } from 'vitest';
import { isKnown } from '../../src/model/secret.js';
import { Lifecycle, scratchFolder, useProvider } from '../support/provider-host.js';
import { refusal } from '../support/refusal.js';
import { loggedCalls, useThing } from '../support/provider-stand-in/thing.js';

describe('a provider that fails', () => {
  it.each([
    ['partial', 'provider-error'],
    ['inconsistent', 'provider-bug'],
    ['unknown', 'provider-bug'],
  ])('leaves a tainted object from a create that is %s', async (fault, code) => {
    const applied = await (await useThing()).apply({ name: 'a', fault });
    expect(applied).toMatchObject({
      object: { value: { id: 'thing-1' } },
      diagnostics: [{ code }],
      tainted: true,
    });
    expect(isKnown(applied.object)).toBe(true);
  });

  it('records an update that got part of the way, without tainting it', async () => {
    const thing = await useThing();
    const prior = await thing.make({ name: 'a' });
    const applied = await thing.apply({ name: 'a', size: 2, fault: 'partial' }, { prior });
    expect(applied.object?.value['size']).toBe(2);
    expect(applied.tainted).toBeUndefined();
  });

  it('keeps the prior when an update or a delete fails with no object', async () => {
    const thing = await useThing();
    const made = await thing.make({ name: 'a' });
    const updated = await thing.apply({ name: 'a', fault: 'reject' }, { prior: made });
    expect(updated).toMatchObject({ object: made, diagnostics: [{ message: 'It was rejected' }] });
    const prior = { ...made, value: { ...made.value, fault: 'reject' } };
    expect((await thing.delete(prior)).object).toBe(prior);
  });

  it('is not asked to delete what it would not plan to', async () => {
    const folder = scratchFolder();
    const thing = await useThing({ folder });
    const made = await thing.make({ name: 'a', fault: 'undeletable' });
    expect(await thing.delete(made)).toMatchObject({
      object: made,
      diagnostics: [{ message: 'It may not be deleted' }],
    });
    expect(loggedCalls(folder, 'ApplyResourceChange')).toHaveLength(1);
  });

  it('makes the outcome unknown by crashing in an apply, and known for the next', async () => {
    const thing = await useThing();
    const made = await thing.make({ name: 'a' });
    const crash = thing.apply({ name: 'b', fault: 'crash', login: { token: 'hunter2' } });
    const message = (await refusal(crash))[0]?.message;
    expect(message).toContain('failed in ApplyResourceChange: it ended with exit code 2');
    expect(message).toContain('panic: cannot use (sensitive value)');
    expect(await thing.delete(made)).toMatchObject({
      object: made,
      diagnostics: [{ code: 'provider-failed' }],
    });
  });

  it.each(['vanish', 'garble'])('makes the outcome unknown by the fault "%s"', async (fault) => {
    const thing = await useThing();
    expect(await refusal(thing.apply({ name: 'a', fault }))).toMatchObject([
      { code: 'provider-bug' },
    ]);
  });

  it('does not make a resource gone by answering a read with nothing', async () => {
    const thing = await useThing();
    const made = await thing.make({ name: 'a', fault: 'silent' });
    expect(await refusal(thing.refresh(made))).toMatchObject([{ code: 'provider-bug' }]);
  });

  it.each([
    ['invalid-plan', { code: 'provider-bug', path: ['size'] }],
    ['defer', { code: 'provider-deferred' }],
  ])('has its plan refused for the fault "%s"', async (fault, expected) => {
    const thing = await useThing();
    expect(await refusal(thing.plan({ name: 'a', fault }))).toMatchObject([expected]);
  });

  it.each(['invalid-plan', 'inconsistent'])('is forgiven "%s" if it is legacy', async (fault) => {
    const thing = await useThing({ environment: { STANDIN_LEGACY: '1' } });
    expect((await thing.make({ name: 'a', fault })).value['size']).toBe(99);
  });

  it('cannot quote a sensitive property or setting', async () => {
    const driver = await useProvider('standin');
    const settings = { region: 'nowhere', token: 'swordfish' };
    expect(await refusal(driver.open(settings, () => {}))).toMatchObject([
      { message: 'No access with (sensitive value)' },
    ]);
    const thing = await Lifecycle.open(driver, 'standin_thing');
    const inputs = { name: 'a', fault: 'quote', login: { token: 'hunter2' }, password_wo: 'tiger' };
    expect(await refusal(thing.validate(inputs))).toMatchObject([
      { message: 'Bad token "(sensitive value)" or "(sensitive value)"' },
    ]);
  });
});

describe('a step that must stop', () => {
  it('stops the provider and records what it had made', async () => {
    const folder = scratchFolder();
    const thing = await useThing({ folder });
    const controller = new AbortController();
    const applying = thing.apply({ name: 'a', fault: 'wait' }, { signal: controller.signal });
    await vi.waitUntil(() => loggedCalls(folder, 'ApplyResourceChange').length > 0, 60_000);
    controller.abort();
    expect(await applying).toMatchObject({ object: { value: { id: 'thing-1' } }, tainted: true });
  });

  it('does not begin if it has been stopped already', async () => {
    const folder = scratchFolder();
    const thing = await useThing({ folder });
    expect(await thing.apply({ name: 'a' }, { signal: AbortSignal.abort() })).toMatchObject({
      object: null,
      diagnostics: [{ code: 'interrupted' }],
    });
    expect(loggedCalls(folder, 'ApplyResourceChange')).toEqual([]);
  });
});
