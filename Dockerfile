FROM node:24-bookworm-slim AS build
WORKDIR /recto
COPY . .
# Next's compiler and its cache serve only the build.
RUN npm ci && npm prune --omit=dev --ignore-scripts && rm -rf .next/cache node_modules/@next/swc-*

FROM node:24-bookworm-slim
# LibreOffice gives office documents their real pages. For a smaller image, build with `--build-arg OFFICE=`.
ARG OFFICE="libreoffice-writer-nogui libreoffice-impress-nogui fonts-liberation2 fonts-crosextra-carlito fonts-crosextra-caladea"
RUN apt-get update && apt-get install -y --no-install-recommends tesseract-ocr $OFFICE && rm -rf /var/lib/apt/lists/* \
  && install -d -o node /data
WORKDIR /recto
COPY --from=build /recto .
ENV RECTO_DATA=/data
USER node
EXPOSE 3000
ENTRYPOINT ["node", "bin/recto.js"]
CMD ["serve", "--host", "0.0.0.0"]
