"""A model server on loopback: OpenAI's /v1/embeddings, and /v1/rerank as vLLM, llama.cpp, Jina and Cohere have it."""

import json
import math

import numpy as np

from agent.models.search_models import shared_models
from agent.models.settings import ModelSettings
from agent.settings import Settings
from tests.support.http import LocalServer, QuietHandler


class ModelServer(LocalServer):
    """Serves the default models. Its vectors are turned into another space, of 512 dimensions and not of length 1.

    A queued fault is a status with headers, or a function that changes a good reply.
    """

    def __init__(self):
        super().__init__(_Handler)
        self.url += "/v1"
        self.requests, self.faults, self.key, self.scores = [], [], None, "probabilities"
        self.models = shared_models(ModelSettings(), Settings().model_cache)
        self.models.load()
        self.serve_model(seed=1)

    def serve_model(self, seed):
        self.turn = 3 * np.eye(512)[np.random.default_rng(seed).permutation(512)[:384]]

    def embedder(self, **more):
        return {"embedder": "wide", "embedder_url": self.url, **more}

    def reranker(self, **more):
        return {"reranker": "judge", "reranker_url": self.url, "reranker_scores": self.scores, **more}

    def embedded(self):
        return [text for request in self.requests for text in request.get("input", [])]

    def embeddings(self, request):
        vectors = (self.models.embed(request["input"]) @ self.turn).tolist()
        data = [{"object": "embedding", "index": n, "embedding": vector} for n, vector in enumerate(vectors)]
        return {"object": "list", "model": request["model"], "data": data}

    def rerank(self, request):
        scores = self.models.rerank(request["query"], request["documents"])
        if self.scores == "probabilities":
            scores = [1 / (1 + math.exp(-score)) for score in scores]
        results = [{"index": n, "relevance_score": score} for n, score in enumerate(scores)]
        return {"results": sorted(results, key=lambda each: -each["relevance_score"])[: request.get("top_n")]}


class _Handler(QuietHandler):
    def do_POST(self):
        server, request = self.server, json.loads(self.read_body())
        server.requests.append(request)
        routes = {"/v1/embeddings": server.embeddings, "/v1/rerank": server.rerank}
        route, fault = routes.get(self.path.partition("?")[0]), server.faults.pop(0) if server.faults else None
        if self.headers.get("authorization") != (server.key and f"Bearer {server.key}"):
            fault = 401, {}
        elif not route:
            fault = 404, {}
        elif "" in request.get("input", []):
            fault = 400, {}
        if isinstance(fault, tuple):
            self._reply(*fault, {"error": {"message": f"Cannot serve {request}"}})
        else:
            self._reply(200, {}, fault(route(request)) if fault else route(request))

    def _reply(self, status, headers, reply):
        body = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.respond(status, {**headers, "content-type": "application/json"}, body)
