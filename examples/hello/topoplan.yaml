# Policy that every plan must pass.
analyzers: [baseline]
