org:
  egress: {denied_hosts: [paste.example.com]}
  on_flagged: remove
  tools:
    rules: [{name: wipe_all, decision: deny, reason: nothing may be wiped}]
scopes:
  team-a: {on_flagged: hold}
  team-b: {}
