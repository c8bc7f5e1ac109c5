import { error, type Diagnostic } from '../../model/diagnostic.js';
import { formatPath } from '../../model/path.js';
import type { Instance } from '../../model/topology.js';
import { Unknown } from '../../model/value.js';
import type { Kind } from './kinds.js';
import { clientRefusals, flagOf, mapAt, settingAt, type Setting } from './settings.js';
import { workflowRefusals } from './tasks.js';

/** What a node asks for that is not carried out. `isOwn` tells that its deployment is in this plan. */
export function refusalsOf(instance: Instance, kind: Kind, isOwn: boolean): Diagnostic[] {
  const at = (...path: string[]): Setting => settingAt(instance, kind, ...path);
  const refusals = clientRefusals(instance, kind);
  const refuse = ({ path, locate }: Setting, where: string, hint: string): void => {
    const message = `${formatPath(path)} is not supported ${where}.`;
    refusals.push(error('unsupported', message, { ...locate(), hint }));
  };
  const hasAny = (setting: Setting): boolean => {
    const members = mapAt(setting);
    return members instanceof Unknown || Object.keys(members).length > 0;
  };

  if (kind !== 'shared' && kind !== 'blueprint') refusals.push(...workflowRefusals(instance));
  const parameters = at('resource_config', 'executions_start_args', 'parameters');
  if (hasAny(parameters)) refuse(parameters, 'on a Component', 'Leave the parameters out.');
  if (isOwn && instance.lifecycle.ignoreChanges.length > 0) {
    refusals.push(
      error('unsupported', 'ignore_changes is not supported on a Component.', {
        ...instance.locate(['lifecycle', 'ignore_changes']),
        hint: 'Put it on the nodes inside.',
      }),
    );
  }
  if (isOwn) return refusals;

  const [secrets, reexecute] = [at('secrets'), at('resource_config', 'reexecute')];
  const where = 'on a node that makes no deployment';
  if (hasAny(secrets)) refuse(secrets, where, 'Store them with "topoplan secrets set".');
  if (flagOf(reexecute) === true) refuse(reexecute, where, 'Apply that deployment by itself.');
  return refusals;
}
