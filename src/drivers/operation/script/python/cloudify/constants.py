DEPLOYMENT = "deployment"
NODE_INSTANCE = "node-instance"
RELATIONSHIP_INSTANCE = "relationship-instance"
COMPUTE_NODE_TYPE = "cloudify.nodes.Compute"
