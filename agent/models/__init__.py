"""The local embedder and reranker."""
