FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
# The caches keep the tools and the compiled dependencies from one build to the next. Without its
# `checkout` file, ./run does not trust the sources' times.
RUN --mount=type=cache,target=/root/.cache/rookery \
    --mount=type=cache,target=/usr/local/cargo/registry \
    rm -f /root/.cache/rookery/checkout \
    && ./run build && scripts/package.sh target/release/rookery tar \
    && mkdir /package && tar -xzf target/package/*.tar.gz --strip-components 1 -C /package

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl fairy-stockfish stockfish \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --user-group --uid 8064 --home-dir /data --shell /usr/sbin/nologin rookery \
    && install -d -o rookery -g rookery -m 700 /data
COPY --from=build /package/rookery /usr/local/bin/
COPY --from=build /package/LICENSE /package/CREDITS.txt /usr/share/doc/rookery/

USER 8064:8064
ENV ROOKERY_DATA=/data ROOKERY_LISTEN=0.0.0.0:8064
VOLUME /data
EXPOSE 8064
# The first start after an upgrade backs the data up before it answers.
HEALTHCHECK --start-period=2m CMD curl -fsS --noproxy '*' "http://127.0.0.1:${ROOKERY_LISTEN##*:}/healthz" || exit 1
ENTRYPOINT ["rookery"]
