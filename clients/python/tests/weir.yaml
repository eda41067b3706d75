screener: rules
mask_env: [TEST_SECRET]
policy_file: policy.yaml
topics: {partitions: 2}
http:
  tokens:
    - {name: bot, role: agent, scopes: [team-a], token_env: TEST_AGENT_TOKEN}
    - name: framework
      role: agent
      scopes: [team-b]
      token_env: TEST_FRAMEWORK_TOKEN
      trusted_sources: [sender, tool_description]
    - {name: on-call, role: reviewer, scopes: ["*"], token_env: TEST_REVIEWER_TOKEN}
