"""The embedder and the reranker, on this machine or at an endpoint."""
