export const root = 'cloudify.nodes.Root';
export const compute = 'cloudify.nodes.Compute';
export const software = 'cloudify.nodes.SoftwareComponent';

export const dependsOn = 'cloudify.relationships.depends_on';
export const connectedTo = 'cloudify.relationships.connected_to';
export const containedIn = 'cloudify.relationships.contained_in';

export const lifecycle = 'cloudify.interfaces.lifecycle';
export const validation = 'cloudify.interfaces.validation';
export const maintenance = 'cloudify.interfaces.operations';
export const snapshot = 'cloudify.interfaces.snapshot';
export const relationshipLifecycle = 'cloudify.interfaces.relationship_lifecycle';

export const agentConfig = 'cloudify.datatypes.AgentConfig';

export const central = 'central_deployment_agent';
