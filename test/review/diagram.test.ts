import { expect, it } from 'vitest';
import { printable } from '../../src/report/style.js';
import { describeWith } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';
import { readWith } from '../support/readers.js';
import { markup, smallScene } from './scenes.js';

interface Drawn {
  objects: {
    _gvid: number;
    name: string;
    nodes?: number[];
    fillcolor?: string;
    _ldraw_?: { text?: string }[];
  }[];
  edges?: { tail: number; head: number }[];
}

/** What Graphviz draws: each node's lines, each arrow, and what each frame holds. */
function drawn(dot: string): { nodes: string[][]; arrows: string[]; frames: string[] } {
  const { objects, edges = [] } = JSON.parse(readWith('dot', ['-Tjson'], dot)) as Drawn;
  // This format doubles each backslash that is drawn.
  const linesOf = (id: number): string[] =>
    objects[id]?._ldraw_?.flatMap(({ text }) => text?.replaceAll('\\\\', '\\') ?? []) ?? [];
  return {
    nodes: objects.filter(({ nodes }) => !nodes).map(({ _gvid: id }) => linesOf(id)),
    arrows: edges.map(({ tail, head }) => `${linesOf(tail)[0]} > ${linesOf(head)[0]}`).toSorted(),
    frames: objects.flatMap(({ nodes }) => nodes?.map((id) => linesOf(id)[0]).join() ?? []),
  };
}

describeWith(['random', 'tls', 'readers'], 'graph', () => {
  it('draws needs and containment, and of a saved plan what becomes of each node', async () => {
    const project = await smallScene();
    const declared = drawn(await project.must('graph', '--format', 'dot'));
    expect(declared.arrows).toEqual([
      'cache > network',
      'database > network',
      'machine > network',
      'site > database',
      'workers > database',
    ]);
    expect(declared.frames).toEqual(['machine,server,site', 'server,site']);
    const planned = drawn(await project.must('graph', 'the.plan', '--format', 'dot'));
    expect(planned.nodes).toContainEqual(['legacy', 'random_id', 'delete']);
    expect(await project.must('graph', 'the.plan')).toContain(
      '["database<br>random_id<br>replace"]',
    );
  });

  it('needs no inputs or secrets, and keeps names text', async () => {
    const type = JSON.stringify(markup);
    const project = new Project({
      'blueprint.yaml': blueprint(
        [],
        `inputs: {needed: {}}
node_types: {${type}: {derived_from: cloudify.nodes.Root, properties: {a: {}, b: {}}}}
node_templates: {end: {type: ${type}, properties: {a: {get_input: needed}, b: {get_secret: absent}}}}`,
      ),
    });
    expect(drawn(await project.must('graph', '--format', 'dot')).nodes).toEqual([
      ['end', printable(markup)],
    ]);
    const [, label = ''] =
      /^flowchart RL\n {2}n0\["end<br>([\w#;., ]+)"\]\n$/.exec(await project.must('graph')) ?? [];
    const decoded = label.replace(/#(\d+);/g, (_, code: string) =>
      String.fromCodePoint(Number(code)),
    );
    expect(decoded).toBe(printable(markup));
  });
});
