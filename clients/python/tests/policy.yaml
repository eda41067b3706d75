org:
  egress: {denied_hosts: [paste.example.com]}
scopes:
  team-a: {}
  team-b: {}
