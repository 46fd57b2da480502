# Proviso on one machine. See docs/deployment.md.
name: proviso

x-proviso: &proviso
  image: proviso:0.1.0
  # The name is local. Nobody else's image of that name must be fetched.
  pull_policy: never
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 60s
  # Your settings. Set PROVISO_TIME_ZONE there, such as Europe/Zurich: the default is UTC.
  env_file:
    - {path: proviso.env, required: false}
  environment: &settings
    PROVISO_DATABASE_URL: postgresql://proviso:${POSTGRES_PASSWORD:?set it in .env}@postgres/proviso
    PROVISO_NEO4J_URI: bolt://neo4j:7687
    PROVISO_NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set it in .env}
    OTEL_EXPORTER_OTLP_ENDPOINT: http://collector:4318
  depends_on:
    postgres: {condition: service_healthy}
    neo4j: {condition: service_healthy}

services:
  service:
    <<: *proviso
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *settings
      PROVISO_SYNC: "false"
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
      interval: 15s
      timeout: 5s
      start_period: 120s

  worker:
    <<: *proviso
    command: [worker]
    environment:
      <<: *settings
      PROVISO_SOURCES_FILE: /etc/proviso/sources.yaml
    volumes:
      - ./sources.yaml:/etc/proviso/sources.yaml:ro
      - type: bind
        source: ${KNOWLEDGE:?set it in .env to the knowledge folder}
        target: /knowledge
        read_only: true

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: proviso
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, proviso]
      interval: 5s
      retries: 24

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD}
      NEO4J_dbms_usage__report_enabled: "false"
    volumes: ["neo4j:/data"]
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:7474"]
      interval: 5s
      retries: 36

  collector:
    image: otel/opentelemetry-collector-contrib:0.135.0
    restart: unless-stopped
    volumes: ["./collector.yaml:/etc/otelcol-contrib/config.yaml:ro"]

  jaeger:
    image: jaegertracing/jaeger:2.10.0
    restart: unless-stopped
    ports: ["127.0.0.1:16686:16686"]

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../helm/proviso/alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - prometheus:/prometheus

volumes:
  postgres:
  neo4j:
  prometheus:
