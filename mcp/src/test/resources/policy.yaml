org:
  on_flagged: remove
  tools:
    rules:
      - {name: "drop_*", decision: deny, reason: nothing may be dropped}
      - {name: "deploy*", decision: require_approval, reason: a person signs off each release}
      - {name: mcp__bank__pay, decision: deny, reason: no payments}
scopes:
  holds: {on_flagged: hold}
  cuts: {}
