ARG BASE=docker.io/library/python:3.13-slim

FROM ${BASE} AS build
# For building from a folder of wheels or a mirror.
ARG PIP_FIND_LINKS
ARG PIP_NO_INDEX=0
# Without its accelerator, Autobahn needs no C compiler where it has no wheel.
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 AUTOBAHN_USE_NVX=0
RUN python -m venv /tools && /tools/bin/pip install uv==0.13.15 && python -m venv /opt/blockfit
WORKDIR /source
COPY pyproject.toml uv.lock README.md ./
RUN /tools/bin/uv export --frozen --no-dev --no-emit-project --quiet --output-file requirements.txt \
    && /opt/blockfit/bin/pip install --require-hashes --requirement requirements.txt
COPY blockfit_site blockfit_site
COPY game game
COPY frontend frontend
COPY seeds seeds
RUN /opt/blockfit/bin/pip install --no-deps .

FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-create-home blockfit && install -d -o blockfit -g blockfit /data
COPY --from=build /opt/blockfit /opt/blockfit
# `container` tells the game that its own network address is of no use to players.
ENV container=oci PATH=/opt/blockfit/bin:$PATH BLOCKFIT_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s CMD ["python", "-c", \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["blockfit", "serve", "--host", "0.0.0.0", "--port", "8000"]
