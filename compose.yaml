# The production shape: `docker compose up`. Settings come from .env; see docs/operators.md.
#
# PostgreSQL and Redis have no network. They are reached through sockets on volumes that only these services mount,
# so there is no password to choose, keep or leak.
name: assay

x-app: &app
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 30s # on a busy host, the usual 10 s end before a worker has removed its sandboxes
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges]
  logging: &logging
    driver: local # unlike the default, it rotates
  env_file:
    - path: .env
      required: false
  environment:
    # OJ_HOST and OJ_PORT in .env say where the port is published, not where the container listens.
    OJ_HOST: 0.0.0.0
    OJ_PORT: 8000
    OJ_SITE_URL: ${OJ_SITE_URL:-http://${OJ_HOST:-127.0.0.1}:${OJ_PORT:-8000}}
    OJ_DATA_DIR: /data
    OJ_DATABASE_URL: postgres://assay@/assay?host=/run/postgresql
    OJ_REDIS_URL: unix:///run/redis/redis.sock
    OJ_SANDBOX: docker
    OJ_LOG_LEVEL: ${OJ_LOG_LEVEL:-info}
    DOCKER_HOST: unix:///run/docker.sock
  volumes:
    - &data data:/data
    - &postgres-socket postgres-socket:/run/postgresql
    - &redis-socket redis-socket:/run/redis
    - &scratch /tmp # on disk, as an upload may be large
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-worker: &worker
  <<: *app
  depends_on: [web]
  healthcheck:
    test: find /tmp/heartbeat -newermt '30 seconds ago' | grep -q .
    interval: 10s
    start_period: 20m # the first start builds the sandbox image

services:
  web:
    <<: *app
    extra_hosts: ["host.docker.internal:host-gateway"] # for an embedding server on this host
    ports:
      - ${OJ_HOST:-127.0.0.1}:${OJ_PORT:-8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 20m

  judge:
    <<: *worker
    command: worker judge --heartbeat /tmp/heartbeat
    network_mode: none
    user: root # see the Dockerfile
    cap_add: [SETUID, SETGID, KILL] # the last lets init pass signals on to another user
    volumes:
      - *data
      - *postgres-socket
      - *redis-socket
      - *scratch
      - ${OJ_DOCKER_SOCKET:-/var/run/docker.sock}:/run/docker.sock

  ai:
    <<: *worker
    command: worker ai --heartbeat /tmp/heartbeat
    extra_hosts: ["host.docker.internal:host-gateway"] # for a model server on this host

  postgres:
    image: postgres:17
    restart: unless-stopped
    network_mode: none
    logging: *logging
    shm_size: 256m
    environment:
      POSTGRES_USER: assay
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - database:/var/lib/postgresql/data
      - postgres-socket:/var/run/postgresql
    healthcheck:
      # Not by the socket, where the image's short-lived first server also answers.
      test: pg_isready -h 127.0.0.1 -U assay
      interval: 5s
      start_period: 2m

  redis:
    image: redis:7
    restart: unless-stopped
    network_mode: none
    logging: *logging
    # It carries only wake-ups and events, so it saves nothing.
    command: [redis-server, --port, "0", --unixsocket, /data/redis.sock, --unixsocketperm, "666", --save, ""]
    volumes:
      - redis-socket:/data
    healthcheck:
      test: redis-cli -s /data/redis.sock ping | grep -q PONG
      interval: 5s

volumes:
  data:
  database:
  postgres-socket:
  redis-socket:
