name: host
blueprints: { site: site/blueprint.yaml }
