import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { conceal, reveal } from '../../src/model/secret.js';
import { ExactNumber, Literal, unknown } from '../../src/model/value.js';
import { describeWith } from '../support/programs.js';
import { Lifecycle, scratchFolder, useProvider } from '../support/provider-host.js';
import { refusal } from '../support/refusal.js';

describeWith(['random'], 'the random provider', () => {
  const open = async (type: string): Promise<Lifecycle> =>
    Lifecycle.open(await useProvider('random'), type);

  it('creates, plans no change, asks for a replacement and deletes', async () => {
    const id = await open('random_id');
    const inputs = { byte_length: '4', keepers: { round: 1 } };
    const planned = await id.plan(inputs);
    expect(planned.object.value).toMatchObject({ byte_length: 4, hex: unknown, prefix: null });

    const made = await id.make(inputs);
    expect(made.value['hex']).toMatch(/^[\da-f]{8}$/);
    expect(await id.replan(made, inputs)).toEqual({
      before: made.value,
      after: made.value,
      replacePaths: [],
    });

    const edited = await id.replan(made, { byte_length: 4, keepers: { round: unknown } });
    expect(edited.replacePaths).toEqual([['keepers']]);
    expect(await id.delete(made)).toEqual({ object: null, diagnostics: [] });
  });

  it('keeps every digit of a big number', async () => {
    const integer = await open('random_integer');
    const big = new ExactNumber('9007199254740993');
    const made = await integer.make({ min: big, max: big });
    expect((await integer.refresh(made))?.value['result']).toEqual(big);
  });

  it('takes __proto__ as an ordinary key, and text in any normal form', async () => {
    const id = await open('random_id');
    const keepers = Object.fromEntries([['__proto__', 'e\u0301']]);
    const made = await id.make({ byte_length: 1, keepers });
    const { before, after } = await id.replan(made, { byte_length: 1, keepers });
    expect(Object.entries(after['keepers'] ?? {})).toEqual([['__proto__', '\u00e9']]);
    expect(after).toEqual(before);
  });

  it('conceals sensitive attributes, known or not, and secret inputs', async () => {
    const password = await open('random_password');
    const inputs = { length: 12, keepers: { open: 'a', shut: conceal('b') } };
    const expected = [['bcrypt_hash'], ['keepers', 'shut'], ['result']];
    expect(reveal((await password.plan(inputs)).object.value).paths).toEqual(expected);
    const refreshed = await password.refresh(await password.make(inputs));
    expect(reveal(refreshed?.value ?? {}).paths).toEqual(expected);
  });

  it('imports by id', async () => {
    const integer = await open('random_integer');
    const { value } = await integer.session.import(integer.subject, '15,1,50');
    expect(value).toMatchObject({ result: 15, min: 1, max: 50 });
  });

  it("reports the provider's own objections with their paths", async () => {
    const text = await open('random_string');
    expect(await refusal(text.validate({ length: 0 }))).toContainEqual(
      expect.objectContaining({ code: 'provider-error', path: ['length'] }),
    );
  });

  it('names its types, and suggests one for a misspelling', async () => {
    const misspelt = await open('random_pett');
    expect([...misspelt.driver.shapes.names('managed')]).toContain('random_pet');
    expect(await refusal(misspelt.validate({}))).toMatchObject([
      { code: 'unknown-type', hint: 'Did you mean "random_pet"?' },
    ]);
  });
});

describeWith(['null'], 'the null provider', () => {
  it('ignores changes to one key, or to everything', async () => {
    const resource = await Lifecycle.open(await useProvider('null'), 'null_resource');
    const made = await resource.make({ triggers: { a: '1', b: '1' } });
    const edited = { triggers: { a: '2', b: '1' } };
    expect((await resource.replan(made, edited, [['triggers', 'a']])).after).toEqual(made.value);
    expect((await resource.replan(made, edited, [[]])).after).toEqual(made.value);
    expect((await resource.replan(made, edited, [['triggers', 'b']])).replacePaths).toEqual([
      ['triggers'],
    ]);
  });
});

describeWith(['local'], 'the local provider', () => {
  it('writes a file with the mode as it was typed, and notices that it is gone', async () => {
    const folder = scratchFolder();
    const file = await Lifecycle.open(await useProvider('local', { folder }), 'local_file');
    const mode = new Literal('integer', 0o600, '0600');
    const made = await file.make({ filename: 'a.txt', content: 'hello', file_permission: mode });
    expect(statSync(join(folder, 'a.txt')).mode & 0o777).toBe(0o600);
    expect(reveal(made.value).paths).toEqual([['sensitive_content']]);

    rmSync(join(folder, 'a.txt'));
    expect(await file.refresh(made)).toBeNull();
  });

  it('carries a value of several megabytes both ways', async () => {
    const folder = scratchFolder();
    const driver = await useProvider('local', { folder });
    const file = await Lifecycle.open(driver, 'local_file');
    const content = 'x'.repeat(6_000_000);
    const made = await file.make({ filename: 'big', content });
    expect(readFileSync(join(folder, 'big'), 'utf8') === content).toBe(true);

    const data = new Lifecycle(driver, file.session, 'data.local_file');
    expect((await data.lookUp({ filename: 'big' })).value['content'] === content).toBe(true);
    await file.delete(made);
    expect(existsSync(join(folder, 'big'))).toBe(false);
  });

  it('leaves nothing in state from a create that fails outright', async () => {
    const file = await Lifecycle.open(await useProvider('local'), 'local_file');
    expect(await file.apply({ filename: '/dev/null/a', content: '' })).toMatchObject({
      object: null,
      diagnostics: [{ severity: 'error', code: 'provider-error' }],
    });
  });
});

describeWith(['tls'], 'the tls provider', () => {
  it('takes a block as one map, and plans no change to what it made', async () => {
    const driver = await useProvider('tls');
    const key = await Lifecycle.open(driver, 'tls_private_key');
    const { value } = await key.make({ algorithm: 'ED25519' });
    const certificate = new Lifecycle(driver, key.session, 'tls_self_signed_cert');
    const inputs = {
      private_key_pem: value['private_key_pem'] ?? null,
      validity_period_hours: 24,
      allowed_uses: ['server_auth'],
      subject: { common_name: 'example.test' },
    };
    const made = await certificate.make(inputs);
    expect(made.value['subject']).toMatchObject([{ common_name: 'example.test', country: null }]);
    expect(reveal(made.value).paths).toContainEqual(['private_key_pem']);
    const { before, after } = await certificate.replan(made, inputs);
    expect(after).toEqual(before);
  });
});
