screener: rules
topics: {partitions: 1}
policy_file: policy.yaml
