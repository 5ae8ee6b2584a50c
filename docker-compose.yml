# The service and its PostgreSQL. Make the three secrets once, then start:
#
#   (umask 077; for name in POSTGRES_PASSWORD OPERATOR_KEY SECRETS_KEY; do echo "$name=$(openssl rand -hex 32)"; done >> .env)
#   docker compose up --detach --wait
#
# docs/operations.md has the rest.
services:
  einmal:
    build: .
    environment:
      DATABASE_URL: postgres://einmal@postgres/einmal
      PGPASSWORD: ${POSTGRES_PASSWORD}
      OPERATOR_KEY: ${OPERATOR_KEY}
      SECRETS_KEY: ${SECRETS_KEY}
      PUBLIC_URL:
      TRUST_PROXY:
      VAT_CHECK_URL:
      ECB_URL:
      ALLOW_PRIVATE_TARGETS:
      PAUSE_OPERATIONS:
      LOG_LEVEL:
    # Keeps the mark by which a database that was set back is noticed.
    volumes:
      - einmal:/data
    # Only this machine reaches it. Put a proxy with TLS in front.
    ports:
      - 127.0.0.1:${PORT:-3000}:3000
    depends_on:
      postgres:
        condition: service_healthy
    # The health check is in the Dockerfile.
    restart: unless-stopped
    stop_grace_period: 1m
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: einmal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 256mb
    healthcheck:
      # Over TCP: during its first set-up the server already answers on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=einmal]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

volumes:
  einmal:
  postgres:
