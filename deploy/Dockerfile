# Never built or run. From the project's folder: docker build -f deploy/Dockerfile .
FROM node:24-bookworm-slim AS build
WORKDIR /portolan
COPY . .
RUN npm ci --ignore-scripts && npm run build -- cli renderer && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /portolan
COPY --from=build /portolan/package.json ./
COPY --from=build /portolan/node_modules node_modules
COPY --from=build /portolan/out out
RUN mkdir /data && chown node /data
USER node
VOLUME /data
ENV PORTOLAN_DATA=/data PORTOLAN_HOST=0.0.0.0 PORTOLAN_PORT=8420
EXPOSE 8420
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:8420/readyz').then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["node", "out/cli/index.js"]
CMD ["serve"]
