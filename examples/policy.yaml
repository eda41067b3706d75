# Name this file under `policy_file` in Weir's configuration. docs/policy.md explains each key.

org: # The floor: it holds for every request, and a scope can only tighten it.
  posture: auto
  on_unscreened: notice
  on_flagged: remove
  human_sources: ["slack:unprompted"]
  skip_sources: ["tool_result:read_workspace_file"]
  commands:
    mode: denylist
    rules:
      - pattern: '^terraform apply\b'
        decision: require_approval
        reason: changes infrastructure
        match: [terraform apply -auto-approve]
        not_match: [terraform plan]
    disposable_paths: # Deleting these recursively needs no approval.
      - node_modules
      - build
      - dist
      - target
      - out
      - coverage
      - .next
      - .venv
      - __pycache__
      - .pytest_cache
      - .mypy_cache
      - .ruff_cache
      - .tox
      - $(mktemp)
  egress:
    denied_hosts: [paste.example.com]

scopes: # Once any is listed, a request for an unlisted scope is refused.
  team-a: {} # The floor as it is.

  payments: # A person approves every step. Content is still screened, since the floor screens.
    posture: strict
    on_unscreened: strict
    on_flagged: hold
    on_pictures: hold
    skip_sources: []
    egress:
      allowed_hosts: [example.com]

  docs-bot: # May only look around.
    commands:
      mode: allowlist
      rules:
        - pattern: '^(ls|cat|grep)( |$)'
          decision: allow
          match: [ls -la, grep -r TODO docs]
          not_match: [lsof]
    egress:
      allowed_hosts: [docs.example.com]
