import type { Mapping } from '../mapping.js';

const plugin = 'cfy_extensions';

function covers(task: string): boolean {
  return /^cloudify_types\.password_secret\.(create|delete|creation_validation)$/.test(task);
}

/** Every blueprint has the base types, so the rest is loaded only for a node that needs it. */
export const passwordMapping: Mapping = {
  plugin,
  covers,
  async map(instance, context) {
    const isPassword = [...instance.operations.values()].some(
      ({ implementation: it }) => it.kind === 'plugin' && it.plugin === plugin && covers(it.task),
    );
    if (!isPassword) return undefined;
    return (await import('../utilities/password.js')).mapPassword(instance, context);
  },
};
