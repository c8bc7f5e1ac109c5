fleet: fleet.yaml
placement: [placement.yaml]
# One cluster first. The rest follow once its pods are ready.
rollout: { waves: [1], max_failures: 0 }
analyzers: [baseline]
