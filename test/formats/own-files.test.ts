import { expect, it } from 'vitest';
import { readForeign } from '../../src/formats/foreign.js';
import { valueAt } from '../../src/model/path.js';
import { reveal } from '../../src/model/secret.js';
import { Cipher } from '../../src/state/cipher.js';
import { describeWith } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';

const nodes = `
node_templates:
  password:
    type: random_password
    properties: { length: 20 }
  pet:
    type: random_pet
    properties:
      prefix: { get_attribute: [password, id] }
    relationships:
      - { type: cloudify.relationships.depends_on, target: password }
outputs:
  password:
    value: { get_attribute: [password, result] }
`;

describeWith(['random'], 'what topoplan writes in the formats of other tools', () => {
  it('is read back, with secrets opened by the passphrase', async () => {
    const project = new Project({ 'blueprint.yaml': blueprint(['random'], nodes) });
    const printed = await project.must('plan', '--json');
    const plan = readForeign(printed, 'plan.json');
    const { resources } = plan.survey;
    expect(JSON.parse(plan.json(false))).toEqual(JSON.parse(printed));
    expect(resources.get('random_password.password')?.isLiteral(['length'])).toBe(true);
    expect(resources.get('random_pet.pet')?.sourcesOf(['prefix'])).toEqual([
      'random_password.password',
    ]);

    await project.apply();
    const passphrase = { description: 'The passphrase', get: () => 'correct horse' };
    const state = readForeign(await project.must('state', 'export'), 'state.json', {
      sealerFor: (salt) => new Cipher(passphrase, salt),
    });
    const { after = null } = state.resources.find(({ name }) => name === 'password') ?? {};
    const { value, paths } = reveal(valueAt(after, ['result']) ?? null);
    expect([value, paths]).toEqual([expect.stringMatching(/^.{20}$/), [[]]]);
    expect(state.json(false)).not.toContain(JSON.stringify(value).slice(1, -1));
  });
});
