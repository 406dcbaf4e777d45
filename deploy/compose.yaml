# Untried: this has not been run with a container engine. See docs/deployment.md.
name: routa

x-database: &database
  ROUTA_DB_DRIVER: postgres
  DATABASE_URL: postgres://routa:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/routa?sslmode=disable

x-routa: &routa
  init: true
  restart: unless-stopped
  stop_grace_period: 1m # to checkpoint and push
  depends_on:
    postgres: {condition: service_healthy}

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: routa
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, routa]
      interval: 2s
      retries: 30

  server:
    <<: *routa
    build: {context: .., dockerfile: deploy/Dockerfile, target: server}
    command: [server, --host, 0.0.0.0, --workers, "0", --allow-host, "${ROUTA_DOMAIN:?set it to the name of this machine}"]
    environment: *database

  worker:
    <<: *routa
    build: {context: .., dockerfile: deploy/Dockerfile, target: worker}
    command: [worker, --capacity, "4"]
    environment:
      <<: *database
      ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:?the agents need a key}

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${ROUTA_DOMAIN}", --to, "server:3210"]
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]

volumes:
  postgres:
  certificates:
