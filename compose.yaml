# One library on several containers. See docs/deployment.md.
x-recto: &recto
  build: .
  init: true
  restart: unless-stopped
  depends_on: [database, search, files]
  environment:
    RECTO_URL: ${RECTO_URL:-http://localhost:3000}
    RECTO_PROXIES: ${RECTO_PROXIES:-0}
    DATABASE_URL: postgresql://recto:${RECTO_SECRET:?Set RECTO_SECRET to 32 random letters}@database/recto
    MEILI_URL: http://search:7700
    MEILI_MASTER_KEY: ${RECTO_SECRET}
    S3_URL: http://files:8333/recto
    S3_ACCESS_KEY: recto
    S3_SECRET_KEY: ${RECTO_SECRET}
    # From .env or the shell. Recto takes an empty setting for one that is not set.
    RECTO_OAI_NAME: ${RECTO_OAI_NAME:-}
    RECTO_PROCESSES: ${RECTO_PROCESSES:-}
    RECTO_OCR_LANGUAGES: ${RECTO_OCR_LANGUAGES:-}
    RECTO_LIBREOFFICE: ${RECTO_LIBREOFFICE:-}
    RECTO_MEILISEARCH: ${RECTO_MEILISEARCH:-}
    RECTO_FETCH_ALLOW: ${RECTO_FETCH_ALLOW:-}
    RECTO_FETCH_PAUSE: ${RECTO_FETCH_PAUSE:-}
    RECTO_RATE_LIMIT: ${RECTO_RATE_LIMIT:-}
    RECTO_LOG: ${RECTO_LOG:-}
    SMTP_URL: ${SMTP_URL:-}
    SMTP_FROM: ${SMTP_FROM:-}
    OIDC_ISSUER: ${OIDC_ISSUER:-}
    OIDC_CLIENT_ID: ${OIDC_CLIENT_ID:-}
    OIDC_CLIENT_SECRET: ${OIDC_CLIENT_SECRET:-}
    OIDC_TRUST_EMAIL: ${OIDC_TRUST_EMAIL:-}
    OIDC_GROUPS_CLAIM: ${OIDC_GROUPS_CLAIM:-}
    OIDC_GROUPS_SCOPE: ${OIDC_GROUPS_SCOPE:-}
    S3_PROXY: ${S3_PROXY:-}
    HTTP_PROXY: ${HTTP_PROXY:-}
    HTTPS_PROXY: ${HTTPS_PROXY:-}
    NO_PROXY: ${NO_PROXY:-}

services:
  server:
    <<: *recto
    ports: ["127.0.0.1:3000:3000"]
  worker:
    <<: *recto
    command: worker
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: recto
      POSTGRES_PASSWORD: ${RECTO_SECRET}
    volumes: ["database:/var/lib/postgresql/data"]
  search:
    # Another version cannot open this one's volume. See "Raising Meilisearch's version" in docs/deployment.md.
    image: getmeili/meilisearch:v1.5
    restart: unless-stopped
    environment:
      MEILI_MASTER_KEY: ${RECTO_SECRET}
      MEILI_NO_ANALYTICS: "true"
    volumes: ["search:/meili_data"]
  files:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: server -s3 -dir=/data
    environment:
      AWS_ACCESS_KEY_ID: recto
      AWS_SECRET_ACCESS_KEY: ${RECTO_SECRET}
    volumes: ["files:/data"]

volumes:
  database:
  search:
  files:
