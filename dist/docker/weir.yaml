# The image's configuration. Mount your own over /etc/weir/weir.yaml.
kafka:
  bootstrap.servers: kafka:19092
  state.dir: /var/lib/weir/state
oversize: full
http:
  host: 0.0.0.0 # Inside the container. docker-compose.yml publishes the port on loopback only.
  port: 8420
  allowed_hosts: [weir] # The name by which other containers call.
  tokens:
    - {name: agent, role: agent, scopes: ["*"], token_env: WEIR_AGENT_TOKEN}
    - {name: reviewer, role: reviewer, scopes: ["*"], token_env: WEIR_REVIEWER_TOKEN}
    - {name: analyst, role: analyst, scopes: ["*"], token_env: WEIR_ANALYST_TOKEN}
