import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { apply, destroy, plan } from '../../src/api/index.js';
import { blueprint, Project } from '../support/project.js';

/**
 * Each script makes or removes a file named after its instance and its input, and notes in `faults`
 * whatever a real system would not put up with. It fails while the file `fail` names its operation.
 */
const script = `op=$(ctx operation name); op=\${op##*.}
if [ -e fail ] && [ "$(cat fail)" = "$op" ]; then exit 1; fi
case $op in
  create | delete) thing=$(ctx instance id).$v ;;
  *) thing=$(ctx source instance id)-$(ctx target instance id)
     ls things/"$(ctx target instance id)".* > /dev/null || echo "$op $thing without its target" >> faults ;;
esac
case $op in
  create | establish) [ ! -e "things/$thing" ] || echo "$thing made twice" >> faults; touch "things/$thing" ;;
  *) rm -f "things/$thing" ;;
esac
[ "$op" != create ] || ctx instance runtime_properties made "$(echo "$v" | cksum | cut -d' ' -f1)"
`;

const drawn = fc.record({
  present: fc.nat(5).map((draw) => draw < 5),
  word: fc.constantFrom('x', 'x', 'y'),
  count: fc.constantFrom(1, 1, 1, 2),
  tie: fc.constantFrom('none', 'contained_in', 'depends_on', 'linked', 'reads'),
  to: fc.nat(3),
});
type Drawn = typeof drawn extends fc.Arbitrary<infer T> ? T : never;

const round = fc.record({
  nodes: fc.array(drawn, { minLength: 4, maxLength: 4 }),
  renames: fc.boolean(),
  fails: fc.option(fc.constantFrom('create', 'delete', 'establish', 'unlink'), { freq: 2 }),
});

function write(nodes: readonly Drawn[], generation: number): string {
  const nameOf = (index: number): string => `n${index}g${generation}`;
  const isSingle = (index: number): boolean => {
    const { present, count, tie } = nodes[index] ?? {};
    return present === true && count === 1 && tie !== 'contained_in';
  };
  const templates = nodes.flatMap(({ present, word, count, tie, to }, index) => {
    // An ordering goes to an earlier node, and a read to any, which makes cycles.
    const other = tie === 'reads' ? to : to % Math.max(1, index);
    const isTied = other !== index && (tie === 'reads' ? isSingle(other) : nodes[other]?.present);
    const kind = isTied ? tie : 'none';
    const isSettled = kind === 'reads' && other < index;
    const read = { get_attribute: [nameOf(other), 'made'] };
    const inputs = {
      v:
        isSettled && nodes.every((it, at) => it.tie !== 'reads' || it.to < at)
          ? { concat: [word, read] }
          : word,
      seen: kind === 'reads' ? read : null,
    };
    const run = { implementation: 'run.sh', inputs };
    const relationship = {
      type: `cloudify.relationships.${kind === 'linked' ? 'connected_to' : kind}`,
      target: nameOf(other),
      source_interfaces:
        kind === 'linked'
          ? {
              'cloudify.interfaces.relationship_lifecycle': {
                establish: 'run.sh',
                unlink: 'run.sh',
              },
            }
          : {},
    };
    const template = {
      type: 'cloudify.nodes.Root',
      instances: { deploy: count },
      lifecycle: {
        renamed_from: Array.from({ length: generation }, (_, old) => `n${index}g${old}`),
      },
      interfaces: { 'cloudify.interfaces.lifecycle': { create: run, delete: run } },
      relationships: kind === 'none' || kind === 'reads' ? [] : [relationship],
    };
    return present ? [[nameOf(index), template]] : [];
  });
  return blueprint([], `node_templates: ${JSON.stringify(Object.fromEntries(templates))}\n`);
}

it('undoes all that scripts did, over generated renames, counts, relationships and failures', async () => {
  const property = fc.asyncProperty(
    fc.array(round, { minLength: 2, maxLength: 3 }),
    async (rounds) => {
      const ours = new Project({ 'run.sh': script, 'things/.keep': '', faults: '' });
      const options = { directory: ours.folder, environment: ours.environment, yes: true };
      let generation = 0;
      for (const { nodes, renames, fails } of rounds) {
        if (renames) generation++;
        ours.write('blueprint.yaml', write(nodes, generation));
        ours.write('fail', fails ?? '');
        await apply(options).catch((thrown: unknown) => {
          if (fails === null) throw thrown;
        });
      }
      ours.write('fail', '');
      await apply(options);
      expect((await plan(options)).text()).toBe('No changes.\n');
      ours.remove('blueprint.yaml');
      await destroy(options);
      expect([ours.read('faults'), readdirSync(ours.path('things'))]).toEqual(['', ['.keep']]);
    },
  );
  const numRuns = Number(process.env['TOPOPLAN_TEST_RUNS'] ?? 25);
  await fc.assert(property, { seed: 20261225, numRuns, endOnFailure: true });
});
