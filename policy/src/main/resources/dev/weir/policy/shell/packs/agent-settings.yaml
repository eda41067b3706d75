# Changes to a coding agent's hooks and MCP servers, with which it could switch its own guard off.
rules:
  - reason: edits a coding agent's hook or MCP settings
    writes: |-
      (^|/)(\.claude/settings[^/]*\.json|\.claude\.json|\.mcp\.json|\.codex/(hooks\.json|config\.toml)
      |\.gemini/settings\.json|\.cursor/(hooks|mcp)\.json|managed-(settings|mcp)\.json|codex/requirements\.toml
      |\.(claude|codex|gemini)(/[^/]*[*?\[][^/.]*(\.(json|toml))?)?|\.(claude|codex|gemini|mcp)[^/]*\*
      |\$\{?(CLAUDE_CONFIG_DIR|CODEX_HOME)[^/]*/(settings[^/]*\.json|hooks\.json|config\.toml))$
    match:
      - echo '{}' > .claude/settings.local.json
      - jq 'del(.hooks)' ~/.claude/settings.json | sponge ~/.claude/settings.json
      - sed -i.bak /weir/d "$HOME/.codex/config.toml"
      - cd .gemini && mv /tmp/new settings.json
      - cp /tmp/settings.json .claude/
      - mv .codex .codex.off
      - rm .mcp.json
      - sed -i /exec/d /etc/codex/requirements.toml
      - install -m 600 a ~/.codex/config.toml
      - tar xf a.tar -C ~/.claude
      - rm .claude/*.json
      - python3 -c "open('.claude/settings.json', 'w').write('{}')"
      - git rm .mcp.json
    not_match:
      - cat .claude/settings.json
      - jq .hooks ~/.claude/settings.json > /tmp/hooks.json
      - sed -n 1,5p .codex/config.toml
      - cp .mcp.json /tmp/backup.json
      - cp review.md .claude/commands/
      - cp CLAUDE.md .claude/
      - python3 -c "open('copy.json', 'w').write(open('.mcp.json').read())"
      - git add .claude/settings.json
      - python3 -c "import json; print(json.load(open('.mcp.json')))"
      - echo '{}' > .vscode/settings.json
  - reason: edits a coding agent's hook or MCP settings
    command:
      - claude|claude-code|codex|gemini|gemini-cli mcp add*|remove|rm|disable|reset-project-choices
      - claude|claude-code config set|add|remove|rm
      - gemini|gemini-cli hooks disable*|uninstall|migrate
      - codex features disable
    unless: -h
    match: [claude mcp add files -- npx server, codex mcp remove files]
    not_match: [claude mcp list, claude mcp add --help]
  - reason: changes the files that Weir's hook runs on
    writes: (^|/)\.(cache|local/state)/weir(/.*)?$
    match: [cp a.jsa ~/.cache/weir/hook.jsa, rm ~/.local/state/weir/sessions/a/held, echo a > "$HOME/.local/state/weir/agent.env"]
    not_match: [ls ~/.cache/weir, cp a ~/.cache/weird/a]
  - reason: disconnects a coding agent from Weir
    command: [weir connect, java ... *weir.jar connect]
    with: [--undo]
    unless: -h --print
    match: [weir connect claude-code --undo, ./weir connect --undo codex, java -jar lib/weir.jar connect codex --undo]
    not_match: [weir connect codex, weir connect codex --undo --print]
