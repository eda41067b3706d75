org:
  on_flagged: remove
  tools:
    rules:
      - {name: move_file, decision: deny, reason: files stay where they are}
scopes:
  holds: {on_flagged: hold}
  cuts: {}
