# From the top of the checkout: docker build --file deploy/Dockerfile --tag spoke .
ARG BASE=debian:12.15-slim

FROM $BASE AS build
WORKDIR /src
COPY scripts/setup.sh scripts/
# The build would install these itself, but again after every change to the source.
RUN bash -c 'source scripts/setup.sh \
    && install_packages "${build_packages[@]}" "${packaging_packages[@]}" npm'
COPY . .
RUN scripts/package.sh --native

FROM $BASE
COPY --from=build /src/build/packages/*.deb /tmp/
# The id is fixed so that a volume outlives the image. The package names the libraries that it
# needs, and curl is for the health check.
RUN useradd --uid 10001 --home-dir /var/lib/spoke --shell /usr/sbin/nologin spoke \
    && install -d -o spoke -g spoke -m 700 /var/lib/spoke /var/lib/spoke/hub \
    && apt-get update \
    && apt-get install -y --no-install-recommends curl /tmp/*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/*
USER 10001
# The data is where `spoke up` would keep it, so that `spoke share --watch` can join the hub.
ENV SPOKE_HOME=/var/lib/spoke SPOKE_DATA=/var/lib/spoke/hub SPOKE_HTTP_LISTEN=0.0.0.0:7480
VOLUME /var/lib/spoke
EXPOSE 7443
HEALTHCHECK --interval=5s --timeout=5s --start-period=30s \
    CMD ["curl", "--fail", "--silent", "--show-error", "--noproxy", "*", "http://127.0.0.1:7480/readyz"]
CMD ["spoke-hub", "serve"]
