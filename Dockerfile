# One image for jobcache, jobcache-device and jobcache-drainer. See docs/deployment.md.
FROM node:22-bookworm AS build
WORKDIR /source
COPY . .
ENV CI=true
RUN npx -y pnpm@10.34.9 install --frozen-lockfile \
  && npx -y pnpm@10.34.9 build:js \
  && npx -y pnpm@10.34.9 --filter=@jobcache/release deploy --legacy --prod /app

FROM node:22-bookworm-slim
COPY --from=build /app /app
ENV NODE_ENV=production \
  PATH=/app/node_modules/.bin:$PATH \
  JOBCACHE_DATA_DIR=/data \
  JOBCACHE_HOST=0.0.0.0
# A new volume takes the owner of the folder that it is mounted on.
RUN install -d -o node -g node -m 700 /data /device
USER node
WORKDIR /data
EXPOSE 8787
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.JOBCACHE_PORT || 8787}/readyz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
CMD ["jobcache", "serve"]
