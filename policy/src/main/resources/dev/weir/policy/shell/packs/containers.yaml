# Losing what containers have stored. Removing one container or image passes.
valued:
  docker|podman|nerdctl|docker-compose|podman-compose: >-
    -H --host --context --config --log-level --file -p --project-name --project-directory --profile
    --env-file --filter -t --timeout --rmi
unless: -h --dry-run
rules:
  - reason: deletes container volumes
    command: [docker|podman|nerdctl volume rm|remove|prune]
    match: [docker volume rm pgdata, docker volume prune -f, docker --context prod volume rm a]
    not_match: [docker volume ls, docker volume create rm]
  - reason: deletes container volumes
    command: [docker|podman|nerdctl compose down|rm, docker-compose|podman-compose down|rm]
    with: [-v --volumes]
    match: [docker compose down -v, docker compose -f a.yml down --volumes, docker-compose down -v]
    not_match: [docker compose down, docker compose -f a.yml down --remove-orphans]
  - reason: prunes all stopped containers or unused images
    command: [docker|podman|nerdctl system prune|reset, docker|podman|nerdctl container prune, podman machine rm|reset]
    match: [docker system prune -af --volumes, podman system reset, docker container prune]
    not_match: [docker system df, docker system prune --help]
  - reason: prunes all stopped containers or unused images
    command: [docker|podman|nerdctl image prune, podman rm|rmi]
    with: [-a --all]
    match: [docker image prune -af, podman rm --all]
    not_match: [docker image prune -f, docker builder prune]
  - reason: removes containers or images in bulk
    command: [docker|podman|nerdctl rm|rmi, docker|podman|nerdctl container|image rm]
    operand: '^\{\}$|^(\$\(|`)\s*(sudo )?\w+ (ps|images|container ls|image ls)( -[aq]+| --all| --quiet)+\s*(\)|`)$'
    match: ['docker rm -f $(docker ps -aq)', 'docker rmi $(docker images -q)', docker ps -aq | xargs docker rm -f]
    not_match: [docker rm -f web, 'docker rm $(docker ps -aq -f name=test)']
  - reason: removes a stack or a virtual machine
    command:
      - docker stack|service rm|remove|down
      - docker swarm leave
      - lxc|incus|multipass|limactl|colima delete
      - virsh undefine|vol-delete|vol-wipe|pool-delete
    match: [docker stack rm shop, lxc delete web --force]
    not_match: [docker stack ls, lxc list]
