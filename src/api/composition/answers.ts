import type { Answer, Answered, Ask, Question } from '../../model/composition.js';
import { TopoplanError } from '../../model/diagnostic.js';
import { sameValue } from '../../model/equality.js';
import type { Command } from '../command.js';
import type { Project } from '../project.js';
import type { Neighbours } from './neighbours.js';

/** Reads the store's other deployments, as they are when each is first asked for. */
export function askStore(command: Command, project: Project): Ask {
  let neighbours: Promise<Neighbours> | undefined;
  return async (question) => {
    neighbours ??= import('./neighbours.js').then((it) => new it.Neighbours(command, project));
    return (await neighbours).answer(question);
  };
}

/** For a teardown, to which a deployment that cannot be read is as good as gone. */
export function leniently(ask: Ask): Ask {
  return (question) =>
    ask(question).catch((thrown: unknown) => {
      if (thrown instanceof TopoplanError) return null;
      throw thrown;
    });
}

/** Gives the answers that a saved plan rests on. */
export function askSaved(answered: readonly Answered[]): Ask {
  const answers = new Map(answered.map((it) => [keyOf(it), it.answer]));
  return async (question) => answers.get(keyOf(question)) ?? null;
}

/** Remembers each answer, so that a plan rests on one and can carry it. */
export function recording(ask: Ask): { ask: Ask; answered(): Answered[] } {
  const known = new Map<string, Answered>();
  return {
    ask: async (question): Promise<Answer> => {
      const found = known.get(keyOf(question)) ?? { ...question, answer: await ask(question) };
      known.set(keyOf(question), found);
      return found.answer;
    },
    answered: () => [...known.values()],
  };
}

/** Says which of the answers no longer hold. */
export async function changedAnswers(answered: readonly Answered[], ask: Ask): Promise<string[]> {
  const changed = new Set<string>();
  for (const { deployment, path, answer } of answered) {
    const now = await ask({ deployment, path });
    if (sameValue(answer, now)) continue;
    const name = `the deployment "${deployment}"`;
    if (!now || !answer) changed.add(`${name} ${now ? 'has been made' : 'is gone'}`);
    else changed.add(`${path.join('.') || 'the owner'} of ${name} has changed`);
  }
  return [...changed];
}

function keyOf({ deployment, path }: Question): string {
  return JSON.stringify([deployment, path]);
}
