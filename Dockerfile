# The site and its workers. Submitted programs run in another image, which the judge worker builds from sandbox/.
FROM debian:trixie-slim

RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates python3 python3-venv tzdata \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --home-dir /nonexistent assay \
 && install -d -o assay -g assay -m 700 /data

COPY requirements.txt /app/
RUN python3 -m venv /opt/venv && /opt/venv/bin/pip install --no-cache-dir -r /app/requirements.txt
ENV PATH=/opt/venv/bin:$PATH HOME=/tmp PYTHONUNBUFFERED=1 OJ_DATA_DIR=/data

# `assay ARGS` is `manage.py ARGS`. The group that may use the Docker socket differs from host to host, so the judge
# worker starts as root, and stays root only long enough to join that group.
RUN printf '%s\n' '#!/bin/sh -e' \
    'set -- python /app/manage.py "$@"' \
    '[ "$(id -u)" = 0 ] || exec "$@"' \
    'exec setpriv --reuid assay --regid assay --groups "$(stat -c %g /run/docker.sock || id -g assay)" "$@"' \
    > /usr/local/bin/assay \
 && chmod 755 /usr/local/bin/assay

WORKDIR /app
COPY . .
RUN chmod -R a+rX . && python -m compileall -q -x starter .

USER assay
ENTRYPOINT ["assay"]
CMD ["serve"]
