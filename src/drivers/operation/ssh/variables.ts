import { pythonText } from '../../../model/python-text.js';
import type { ValueMap } from '../../../model/value.js';
import type { Script } from '../site.js';

/** Gives a script more variables, which win over its own or give way to them. */
export function withVariables(script: Script, values: ValueMap, rank: 'over' | 'under'): Script {
  const more = Object.entries(values).map(([name, it]): [string, string] => [name, pythonText(it)]);
  return {
    ...script,
    launchFrom: (folder) => {
      const launch = script.launchFrom(folder);
      const own = [...launch.variables];
      return {
        ...launch,
        variables: new Map(rank === 'over' ? [...own, ...more] : [...more, ...own]),
      };
    },
  };
}
