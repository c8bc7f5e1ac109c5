import type { Resumption } from '../../model/driver.js';
import { partlyUnlinked } from './links.js';
import {
  asideOf,
  idOf,
  objectOf,
  propertiesOf,
  unfinishedOf,
  withAside,
  withProgress,
} from './object.js';
import { readProgram } from './validation.js';

export const resumption: Resumption = {
  running(object, late, isDelete) {
    const aside = asideOf(object);
    if (aside !== undefined) return aside;
    const unfinished = unfinishedOf(object);
    if (!unfinished || (unfinished.phase === 'uninstall') !== isDelete) return undefined;
    const { phase, operation, done } = unfinished;
    const program = readProgram(late);
    const step = [...program[phase], ...program.install].find(({ key }) => key === operation);
    return step && !done.includes(operation) ? `${operation} (${step.script})` : undefined;
  },

  markDone(object) {
    const parts = { id: idOf(object), properties: propertiesOf(object), memo: object.memo };
    const aside = asideOf(object);
    if (aside !== undefined) {
      const isUnlink = aside.startsWith('unlink:');
      const inputs = isUnlink ? partlyUnlinked(object.inputs, [aside], []) : object.inputs;
      return withAside(withProgress(object, parts, inputs), undefined);
    }
    const unfinished = unfinishedOf(object);
    if (!unfinished) return object;
    const done = [...unfinished.done, unfinished.operation];
    const due = unfinished.due.filter((key) => key !== unfinished.operation);
    if (due.length > 0) return objectOf(object.inputs, parts, { ...unfinished, done, due });
    return unfinished.phase === 'uninstall' ? null : objectOf(object.inputs, parts);
  },
};
