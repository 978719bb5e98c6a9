# Two nodes and PostgreSQL behind Caddy, which gets the certificate. Checked with `docker compose config`, and never run.
# Set DOMAIN and POSTGRES_PASSWORD in .env beside this file. Settings for mail and payments go into portolan.env.
services:
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: portolan
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password of letters and digits}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, localhost, -U, portolan]
      interval: 5s
    restart: unless-stopped

  portolan:
    build: { context: .., dockerfile: deploy/Dockerfile }
    deploy: { replicas: 2 }
    depends_on:
      database: { condition: service_healthy }
    env_file: [{ path: portolan.env, required: false }]
    environment:
      PORTOLAN_DATABASE_URL: postgres://portolan:${POSTGRES_PASSWORD}@database/portolan
      PORTOLAN_PUBLIC_URL: https://${DOMAIN:?Name the platform's domain}
      PORTOLAN_ALLOWED_HOSTS: ${DOMAIN}
      # Only the proxy can reach the nodes, from one of Docker's own ranges.
      PORTOLAN_TRUSTED_PROXIES: 172.16.0.0/12, 192.168.0.0/16
    volumes: [data:/data]
    stop_grace_period: 45s
    restart: unless-stopped

  proxy:
    image: caddy:2
    ports: ['80:80', '443:443']
    configs: [{ source: caddy, target: /etc/caddy/Caddyfile }]
    volumes: [certificates:/data]
    restart: unless-stopped

configs:
  caddy:
    content: |
      ${DOMAIN} {
        reverse_proxy {
          dynamic a portolan 8420
          lb_try_duration 10s
        }
      }

volumes:
  database:
  data:
  certificates:
