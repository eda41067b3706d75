screener: rules
mask_env: [TEST_SECRET]
policy_file: policy.yaml
topics: {partitions: 2}
http:
  tokens:
    - {name: bot, role: agent, scopes: [team-a], token_env: TEST_AGENT_TOKEN}
    - {name: on-call, role: reviewer, scopes: ["*"], token_env: TEST_REVIEWER_TOKEN}
