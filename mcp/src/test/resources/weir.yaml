screener: rules
topics: {partitions: 1}
policy_file: policy.yaml
mask_env: [TEST_SECRET]
http:
  tokens:
    - name: relay
      role: agent
      scopes: [holds, cuts]
      token_env: TEST_AGENT_TOKEN
      trusted_sources: [tool_description, agent_instructions]
    - {name: reviewer, role: reviewer, scopes: [holds, cuts], token_env: TEST_REVIEWER_TOKEN}
