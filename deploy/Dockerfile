# From the repository's root: docker build --file deploy/Dockerfile --tag proviso:0.1.0 .
FROM python:3.11-slim-bookworm AS base
# An empty one leaves Proviso's default. They stay set, since the cache below holds no other model.
ARG PROVISO_EMBEDDER=""
ARG PROVISO_EMBEDDER_REVISION=""
ARG PROVISO_RERANKER=""
ARG PROVISO_RERANKER_REVISION=""
ENV PATH=/opt/proviso/venv/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    PROVISO_MODEL_CACHE=/opt/proviso/models \
    PROVISO_EMBEDDER=$PROVISO_EMBEDDER \
    PROVISO_EMBEDDER_REVISION=$PROVISO_EMBEDDER_REVISION \
    PROVISO_RERANKER=$PROVISO_RERANKER \
    PROVISO_RERANKER_REVISION=$PROVISO_RERANKER_REVISION

FROM base AS build
# "[ocr]" adds that extra.
ARG EXTRAS=""
WORKDIR /source
COPY . .
RUN python -m venv /opt/proviso/venv \
    && /opt/proviso/venv/bin/pip install --no-cache-dir --constraint constraints.txt ".${EXTRAS}"
# With the models inside, all replicas embed alike and start without the hub.
RUN /opt/proviso/venv/bin/proviso fetch-models && chmod -R a+rX /opt/proviso/models

FROM base
RUN useradd --uid 10001 --user-group --create-home --shell /usr/sbin/nologin proviso
COPY --from=build /opt/proviso /opt/proviso
ENV HF_HUB_OFFLINE=1
USER 10001:10001
WORKDIR /home/proviso
EXPOSE 8000
ENTRYPOINT ["proviso"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
