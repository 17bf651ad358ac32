# `docker compose up -d` starts only the hub. docs/deploy.md has the profiles and the variables,
# which can go in a file .env beside this one.
name: spoke

services:
  hub:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      # Left alone, invites would carry the container's own address.
      SPOKE_PUBLIC_URL: ${SPOKE_PUBLIC_URL:-https://localhost:${SPOKE_TLS_PORT:-7443}}
      # A profile cannot change another service, so the password is what chooses PostgreSQL.
      SPOKE_DATABASE: ${POSTGRES_PASSWORD:+postgresql://spoke@postgres/spoke}
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
      SPOKE_BEACON: ${SPOKE_BEACON:-}
    ports:
      - "${SPOKE_TLS_PORT:-7443}:7443"
      - "127.0.0.1:${SPOKE_HTTP_PORT:-7480}:7480"
    volumes:
      - hub:/var/lib/spoke
    healthcheck:
      test: [CMD, curl, --fail, --silent, --show-error, --noproxy, "*", "http://127.0.0.1:7480/readyz"]
      interval: 5s
      timeout: 5s
      start_period: 30s
    depends_on:
      postgres:
        condition: service_healthy
        required: false
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped

  cloudflared:
    profiles: [tunnel]
    image: cloudflare/cloudflared:2026.8.2
    # A quick tunnel, or with a token a named one.
    command: tunnel --management-diagnostics=false ${TUNNEL_TOKEN:+run}
    environment:
      TUNNEL_TOKEN: ${TUNNEL_TOKEN:-}
      TUNNEL_URL: http://hub:7480
      # For `spoke share --watch`. It has no authentication, so it is never published.
      TUNNEL_METRICS: 0.0.0.0:20241
      # Where UDP is blocked, a quick tunnel never falls back from QUIC.
      TUNNEL_TRANSPORT_PROTOCOL: http2
      TUNNEL_GRACE_PERIOD: 2s
      NO_PROXY: hub
    healthcheck:
      # With --metrics after `ready`, this would be a usage error, which exits 0.
      test: [CMD, cloudflared, tunnel, --metrics, "127.0.0.1:20241", ready]
      interval: 5s
      timeout: 5s
      start_period: 60s
    depends_on:
      hub:
        condition: service_healthy
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Even `on-failure` would make the hub public again after a crash of the host or of Docker.
    restart: "${TUNNEL_RESTART:-no}"

  postgres:
    profiles: [postgres]
    image: postgres:15.18-bookworm
    environment:
      POSTGRES_USER: spoke
      # The image refuses to start without one. With `:?` here, so would the hub alone.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, spoke]
      interval: 5s
      timeout: 5s
      start_period: 30s
    restart: unless-stopped

volumes:
  hub:
  postgres:
