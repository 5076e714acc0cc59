# PostgreSQL, a broker, a device and a TLS proxy on one machine. See docs/deployment.md.
x-program: &program
  build: .
  init: true
  restart: unless-stopped
  # The programs take up to 20 s to finish what they have in hand.
  stop_grace_period: 30s

x-database: &database
  JOBCACHE_DATABASE_URL: postgres://jobcache@postgres/jobcache
  PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: jobcache
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [database]
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens on its socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=jobcache]
      interval: 5s
      retries: 60

  # Migrates the database, and registers the device once.
  setup:
    <<: *program
    restart: "no"
    environment: *database
    command:
      - sh
      - -ec
      - |
        jobcache migrate
        [ -s /device/token ] && exit
        device=$$(jobcache device add compose --json)
        echo "$$device" | node -p 'JSON.parse(fs.readFileSync(0)).token' > /device/token
    volumes:
      - device:/device
    networks: [database]
    healthcheck:
      disable: true
    depends_on:
      postgres:
        condition: service_healthy

  broker:
    <<: *program
    environment: *database
    volumes:
      - broker:/data
    networks: [default, database]
    depends_on:
      setup:
        condition: service_completed_successfully

  device:
    <<: *program
    environment:
      JOBCACHE_BROKER_URL: http://broker:8787
      JOBCACHE_CONTACT: ${JOBCACHE_CONTACT:-}
    command: [sh, -ec, "JOBCACHE_DEVICE_TOKEN=$$(cat /device/token) exec jobcache-device run"]
    volumes:
      - device:/device:ro
    healthcheck:
      disable: true
    depends_on:
      broker:
        condition: service_healthy

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      JOBCACHE_DOMAIN: ${JOBCACHE_DOMAIN:?Set JOBCACHE_DOMAIN in .env}
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  database:
    internal: true

volumes:
  postgres:
  broker:
  device:
  certificates:
