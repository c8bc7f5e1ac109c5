import type { JsonObject, Objection, Resource } from '../kit/index.js';
import { isList, isObject, type Field } from './field.js';
import { podsOf, type Pod } from './kubernetes-objects.js';
import { ruleOf, type Check } from './rule.js';

const privileged =
  'A privileged container has full control of its host. Grant only the capabilities that it needs.';
const unpinned = 'The image can change from one start to the next. Name a version or a digest.';

export const privilegedContainer = ruleOf({
  level: 'mandatory',
  description: 'No container is privileged.',
  checks: {
    aws_ecs_task_definition: ecsContainers(
      (container) => container['privileged'] === true,
      privileged,
    ),
  },
  checkKubernetes: eachPod(({ containers }) =>
    containers
      .map((container) => container.get('securityContext').get('privileged'))
      .filter((flag) => flag.isTrue)
      .map((flag) => flag.objection(privileged)),
  ),
});

export const hostPath = ruleOf({
  level: 'mandatory',
  description: "No pod mounts its host's files.",
  checkKubernetes: eachPod((pod) => {
    const volumes = pod.spec.get('volumes').items();
    return volumes.flatMap((volume) => hostVolume(volume, pod));
  }),
});

export const hostNamespace = ruleOf({
  level: 'advisory',
  description: "No pod shares its host's network, processes or memory.",
  checkKubernetes: eachPod(({ spec }) => {
    const reason =
      'The pod is not kept apart from its host. Remove this, unless it is a node agent.';
    return ['hostNetwork', 'hostPID', 'hostIPC']
      .map((name) => spec.get(name))
      .filter((flag) => flag.isTrue)
      .map((flag) => flag.objection(reason));
  }),
});

export const unpinnedImage = ruleOf({
  level: 'advisory',
  description: 'Each image names a version or a digest.',
  checks: {
    aws_ecs_task_definition: ecsContainers(
      ({ image }) => typeof image === 'string' && isUnpinned(image),
      unpinned,
    ),
  },
  checkKubernetes: eachPod(({ containers }) =>
    containers
      .map((container) => container.get('image'))
      .filter(({ text }) => text !== undefined && isUnpinned(text))
      .map((image) => image.objection(unpinned)),
  ),
});

function eachPod(check: (pod: Pod) => Objection[]): (resource: Resource) => Objection[] {
  return (resource) => podsOf(resource).flatMap(check);
}

/** A colon before the last slash is that of a registry's port. */
function isUnpinned(image: string): boolean {
  return (
    !image.includes('@') &&
    (image.endsWith(':latest') || image.lastIndexOf(':') <= image.lastIndexOf('/'))
  );
}

/** A read-only mount does not keep a container from talking to a socket. */
const runtimeSocket = /\/(?:docker|dockershim|cri-dockerd|containerd|crio|podman)\.sock$/;
const systemFolder = /^\/(?:|etc|etc\/kubernetes|root|proc|run|var|var\/run|var\/lib\/kubelet)\/?$/;

function hostVolume(volume: Field, pod: Pod): Objection[] {
  const path = volume.get('hostPath').get('path');
  const { text } = path;
  if (text === undefined) return [];
  if (runtimeSocket.test(text) || (systemFolder.test(text) && isWritten(volume, pod))) {
    return [
      path.objection('This mount gives the pod control of its host. Remove it, or use a claim.'),
    ];
  }
  const reason = "This mounts the host's files. Use a claim, a ConfigMap or an emptyDir.";
  return [path.objection(reason, 'advisory')];
}

function isWritten(volume: Field, pod: Pod): boolean {
  const name = volume.get('name').text;
  return pod.containers
    .flatMap((container) => container.get('volumeMounts').items())
    .filter((mount) => name !== undefined && mount.get('name').text === name)
    .map((mount) => mount.get('readOnly'))
    .some((readOnly) => !readOnly.isTrue && !readOnly.isUnknown);
}

/** ECS keeps its containers as JSON text, so the reason says which one is meant. */
function ecsContainers(isWrong: (container: JsonObject) => boolean, reason: string): Check {
  return (task) => {
    const definitions = task.get('container_definitions');
    const containers = definitions.parse();
    return (isList(containers) ? containers : []).flatMap((container, index) =>
      isObject(container) && isWrong(container)
        ? [definitions.objection(`Container ${index + 1}: ${reason}`)]
        : [],
    );
  };
}
