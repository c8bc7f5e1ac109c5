import { warning } from '../../../model/diagnostic.js';
import type { ExpressionMap } from '../../../model/expression.js';
import type { ImportId } from '../../../model/resource.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { computed, joined, translate, unsupported } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { words } from '../../declare/properties.js';
import { isEmpty, peek } from '../../written/preview.js';
import { earlyBoolean } from '../../written/written.js';
import { containerArguments } from './container-arguments.js';
import { patience } from './patience.js';
import { volumesOf } from './volumes.js';

const resource = 'docker_container';

const asThePlugin = {
  // It starts a container once. The provider would start it again whenever it has ended.
  must_run: false,
  // Docker's own time between the stop signal and the kill. The provider allows none.
  destroy_grace_seconds: 10,
  remove_volumes: false,
  // Unset, it would keep whatever variables the container last had.
  env: [],
};

/** Where one of these is unset, the provider takes whatever the container has to be right. */
const lingering = words(
  'command entrypoint user working_dir hostname labels security_opts',
  'runtime stop_signal shm_size log_driver ipc_mode init',
);

const stopInputs = {
  stop_command: {
    refused:
      "The provider cannot send a command to a container's input. Bind a script or Fabric commands to stop, which runs while the container is still there.",
  },
};

/** An import reads none of the others, and for want of them the container would run again. */
const importId: ImportId = ({
  property,
  inputs: { volumes = null, labels = null, devices = null },
}) => ({
  id: property('container'),
  container_logs: property('run_result'),
  volumes,
  labels,
  devices,
});

export const container: CloudType = {
  resource,
  creation: 'create_container',
  deletion: 'remove_container',
  tables: [{ type: resource, fields: containerArguments }],
  tested: 'planned',
  notes:
    'Without detach, apply waits for its end, and run_result is its log. A stop_command is refused.',
  build: (node) => {
    const image = node.config.take('image_tag');
    if (image === null) throw node.mistake('A container needs an image_tag.');
    for (const inputs of node.inputsOf('stop_container')) translate(inputs, stopInputs);

    const args = node.config.nested('container_args');
    const hostConfig = args.nested('host_config');
    args.ignore('detach');
    for (const fields of [args, hostConfig]) refuseEmptyEntrypoint(fields);
    const waits =
      earlyBoolean((hostConfig.has('detach') ? hostConfig : args).written('detach')) !== true;
    const given = joined(
      translate(args, containerArguments),
      translate(hostConfig, containerArguments),
    );
    const inputs = {
      ...asThePlugin,
      ...impliedBy(given),
      name: defaultName(node),
      ...given,
      image,
      volumes: volumesOf(args, hostConfig),
      attach: waits,
      logs: waits,
      timeouts: patience,
    };
    warnOfLingering(node, given);
    const ignoreChanges = chosenByEngine(node).filter((name) => !(name in given));
    const main = node.resource(resource, inputs, { importId, ignoreChanges });
    node.give({
      container: main('id'),
      ...(waits && { run_result: main('container_logs'), exit_code: main('exit_code') }),
    });
  },
};

/** It takes the image's own away, where any other empty argument is as good as none. */
function refuseEmptyEntrypoint(args: Fields): void {
  if (args.has('entrypoint') || peek(args.peek('entrypoint')) === null) return;
  const hint = "The provider cannot clear an image's entrypoint. Give the program to run here.";
  throw unsupported(args.written('entrypoint'), hint);
}

/** The engine allows as much swap as memory, and the provider would read that back as a change. */
function impliedBy({ memory }: ExpressionMap): ExpressionMap {
  if (memory === undefined) return {};
  return { memory_swap: computed((size) => (typeof size === 'number' ? 2 * size : null), memory) };
}

/** A container that Cloudify made has a random name, and older engines call the bridge "default". */
function chosenByEngine({ context, instance }: CloudNode): string[] {
  const isOnDefault = context
    .stored(instance)
    .some(({ object }) => object.value['network_mode'] === 'default');
  return isOnDefault ? ['name', 'network_mode'] : ['name'];
}

function warnOfLingering({ context, instance }: CloudNode, given: ExpressionMap): void {
  const earlier = context.stored(instance).find(({ address }) => address.type === resource);
  const names = lingering.filter(
    (name) => !(name in given) && !isEmpty(earlier?.object.inputs[name] ?? null),
  );
  if (names.length === 0) return;
  const message = `Until it is replaced, the container keeps its ${names.join(', ')}.`;
  const hint = 'To have that happen now, pass --replace for this node.';
  context.warn(warning('lingering-setting', message, { ...instance.locate(), hint }));
}

function defaultName({ instance }: CloudNode): string {
  return instance.id.replace(/^[^a-z\d]+/i, '').replace(/[^\w.-]/g, '_');
}
