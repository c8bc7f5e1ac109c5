import type { Resumption } from '../../model/driver.js';
import { objectOf, propertiesOf, unfinishedOf } from './object.js';
import { readProgram } from './validation.js';

export const resumption: Resumption = {
  running(object, late, isDelete) {
    const unfinished = unfinishedOf(object);
    if (!unfinished || (unfinished.phase === 'uninstall') !== isDelete) return undefined;
    const { phase, operation, done } = unfinished;
    const step = readProgram(late)[phase].find(({ key }) => key === operation);
    return step && !done.includes(operation) ? `${operation} (${step.script})` : undefined;
  },

  markDone(object, late) {
    const unfinished = unfinishedOf(object);
    if (!unfinished) return object;
    const done = [...unfinished.done, unfinished.operation];
    const isOver = readProgram(late)[unfinished.phase].every(({ key }) => done.includes(key));
    if (isOver && unfinished.phase === 'uninstall') return null;
    const rest = isOver ? undefined : { ...unfinished, done };
    return objectOf(object.inputs, propertiesOf(object), object.memo, rest);
  },
};
