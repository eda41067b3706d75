screener: rules
mask_env: [TEST_SECRET]
policy_file: policy.yaml
topics: {partitions: 1}
