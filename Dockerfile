FROM node:24-bookworm-slim AS build
WORKDIR /recto
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends tesseract-ocr && rm -rf /var/lib/apt/lists/* \
  && install -d -o node /data
WORKDIR /recto
COPY --from=build /recto .
ENV RECTO_DATA=/data
USER node
EXPOSE 3000
ENTRYPOINT ["node", "bin/recto.js"]
CMD ["serve", "--host", "0.0.0.0"]
