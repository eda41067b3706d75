org:
  on_flagged: remove
  commands:
    rules:
      - {pattern: '^touch denied', decision: deny, reason: a test forbids it}
      - {pattern: '^touch asked', decision: require_approval, reason: a test doubts it}
scopes:
  holding: {on_flagged: hold}
