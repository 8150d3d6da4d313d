# `docker compose up -d` serves the game on port 8000. Optional settings go in .env; see docs/hosting/settings.md.
# The folder's name is the site's: its containers, image and volumes are named after it.

services:
  game:
    build: .
    command: [blockfit, serve, --host, 0.0.0.0, --port, "8000", --workers, "${BLOCKFIT_WORKERS:-2}"]
    restart: unless-stopped
    ports:
      - "${BLOCKFIT_PORT:-8000}:8000"
    environment:
      DATABASE_URL: postgres://blockfit@postgres:5432/blockfit
      BLOCKFIT_DATABASE_PASSWORD_FILE: /secrets/database-password
      REDIS_URL: redis://redis:6379/0
      BLOCKFIT_PUBLIC_URL: ${BLOCKFIT_PUBLIC_URL:-}
      # The game trusts a proxy on this machine only while nobody else can reach the port.
      BLOCKFIT_PORT: ${BLOCKFIT_PORT:-8000}
      BLOCKFIT_ACCESS: ${BLOCKFIT_ACCESS:-}
      BLOCKFIT_METRICS_TOKEN: ${BLOCKFIT_METRICS_TOKEN:-}
      BLOCKFIT_RATE_LIMITS: ${BLOCKFIT_RATE_LIMITS:-}
      BLOCKFIT_STORAGE_MULTIPLE: ${BLOCKFIT_STORAGE_MULTIPLE:-}
      BLOCKFIT_TRUSTED_PROXIES: ${BLOCKFIT_TRUSTED_PROXIES:-}
      # Unset, a day is each player's own calendar day.
      BLOCKFIT_TIME_ZONE: ${BLOCKFIT_TIME_ZONE:-}
      BLOCKFIT_TOGETHER: ${BLOCKFIT_TOGETHER:-}
      BLOCKFIT_EDITIONS_DIR: /editions
    volumes:
      - game:/data
      - secrets:/secrets:ro
      # The host's own folder if .env names one, or else an empty volume.
      - ${BLOCKFIT_EDITIONS_DIR:-editions}:/editions:ro
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    logging: &bounded-logs
      # Both Docker and Podman have this driver.
      driver: json-file
      options:
        max-size: 20m

  postgres:
    image: docker.io/library/postgres:17-alpine
    # Makes the password on the first start and keeps it.
    entrypoint:
      - sh
      - -ec
      - |
        if [ ! -s "$$POSTGRES_PASSWORD_FILE" ]; then
          od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > "$$POSTGRES_PASSWORD_FILE"
        fi
        exec docker-entrypoint.sh postgres
    restart: unless-stopped
    environment:
      # The image's own path differs between versions 17 and 18. This one is the same volume in both.
      PGDATA: /postgres
      POSTGRES_USER: blockfit
      POSTGRES_DB: blockfit
      POSTGRES_PASSWORD_FILE: /secrets/database-password
    volumes:
      - postgres:/postgres
      - secrets:/secrets
    healthcheck:
      # Over TCP, because the temporary server of the first start listens on a socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, blockfit]
      interval: 3s
      start_period: 60s
    logging: *bounded-logs

  redis:
    image: docker.io/library/redis:7-alpine
    # Only a cache: nothing is written to disk, and the oldest sessions make way.
    command: [redis-server, --save, "", --appendonly, "no", --maxmemory, 128mb, --maxmemory-policy, allkeys-lru]
    restart: unless-stopped
    tmpfs: [/data]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
    logging: *bounded-logs

volumes:
  editions:
  game:
  postgres:
  secrets:
