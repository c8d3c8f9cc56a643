# Arbiter with Redis, PostgreSQL, Prometheus and Grafana, for one machine. Every port is on its
# loopback only.
#
#   ./dev image
#   (umask 077; for name in ARBITER_KEY ARBITER_REDIS_PASSWORD ARBITER_DATABASE_PASSWORD; do  # Once.
#     echo "$name=$(openssl rand -hex 32)"; done >deploy/.env)
#   docker compose --file deploy/compose.yaml up --build
name: arbiter

x-arbiter: &arbiter
  image: arbiter:0.2.0
  pull_policy: never
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 15s
  environment:
    ARBITER_KEY: "${ARBITER_KEY:?there is no default key. Make one with: openssl rand -hex 32}"
    ARBITER_REDIS_PASSWORD: &redis-password
      "${ARBITER_REDIS_PASSWORD:?there is no default password for Redis. Make one with: openssl rand -hex 32}"
    ARBITER_DATABASE_PASSWORD: &database-password
      "${ARBITER_DATABASE_PASSWORD:?there is no default password for PostgreSQL. Make one with: openssl rand -hex 32}"

# It has no TLS, since it does not leave this machine.
x-database: &database --database=postgres://arbiter@postgres/arbiter?sslmode=disable

services:
  redis:
    image: redis:8.8
    # Other containers and users on this machine can reach its address, so it needs a password.
    command: [redis-server, --dir, /data, --bind, 0.0.0.0, --requirepass, *redis-password,
              --appendonly, "yes", --appendfsync, always, --save, "", --maxmemory-policy, noeviction]
    restart: unless-stopped
    volumes: ["redis:/data"]

  postgres:
    image: postgres:18
    environment: {POSTGRES_USER: arbiter, POSTGRES_PASSWORD: *database-password}
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql"]

  recorder:
    <<: *arbiter
    command: [recorder, "--metrics-listen=0.0.0.0:7422", "--redis=redis://redis", *database]
    depends_on: [redis, postgres]

  resolver:
    <<: *arbiter
    command:
      - resolver
      - --listen=0.0.0.0:7410
      - --metrics-listen=0.0.0.0:7412
      - --advertise=resolver:7410
      - --redis=redis://redis
      - *database
    depends_on: [redis]

  gateway:
    <<: *arbiter
    build:
      context: ../dist/root
      dockerfile: ../../deploy/Dockerfile
      args: {VERSION: 0.2.0}
    command:
      - gateway
      - --listen=0.0.0.0:7400
      - --web-listen=0.0.0.0:7401
      - --metrics-listen=0.0.0.0:7402
      - --allowed-origins=http://localhost:*,http://127.0.0.1:*
      - --resolvers=resolver:7410
      - --redis=redis://redis
      - *database
    ports: ["127.0.0.1:7400:7400", "127.0.0.1:7401:7401"]
    depends_on: [resolver]

  # Publishes the arena example, and exits.
  packs:
    <<: *arbiter
    command: [pack, push, /usr/local/share/arbiter/examples/arena, "--server=gateway:7400",
              --subject=compose, --wait=2m]
    restart: "no"
    depends_on: [gateway]

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../helm/arbiter/alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - prometheus:/prometheus

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    # Anyone on this machine can look, and nobody can log in.
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/arbiter/dashboards/service.json
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/arbiter.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/arbiter.yaml:ro
      - ../helm/arbiter/dashboards:/etc/arbiter/dashboards:ro
    depends_on: [prometheus]

volumes:
  redis:
  postgres:
  prometheus:
