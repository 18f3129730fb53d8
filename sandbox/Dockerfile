FROM debian:trixie-slim

RUN apt-get update \
 && apt-get install -y --no-install-recommends \
    python3 pypy3 gcc g++ libc6-dev binutils-gold default-jdk-headless nodejs golang-go rustc \
    libseccomp2 busybox-static \
 && ln -s /usr/bin/busybox /opt/busybox \
 && rm -rf /var/lib/apt/lists/*

COPY toolchains /opt/toolchains
RUN cd /opt && python3 -B -m toolchains

COPY runner /opt/runner/sitecustomize
RUN python3 -m compileall -q /opt/runner && pypy3 -m compileall -q /opt/runner
