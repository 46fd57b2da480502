"""The embedder and the reranker, run on the CPU."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from agent.audit.tracing import model_span
from agent.models.conversion import HEAD_FILE, REVISION_FILE, TOKENIZER_FILE, ModelFolder

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
DIMENSIONS = 384
_EMBEDDER_TOKENS = 128
_QUESTION_TOKENS = 96
_PASSAGE_TOKENS = 288
_WORKERS = min(os.cpu_count() or 1, 8)

Vectors = NDArray[np.float32]


class Models:
    """Loads each model when it is first needed. Safe to share between threads."""

    def __init__(self, cache_folder: Path) -> None:
        self.folders = {name: ModelFolder(name, cache_folder) for name in (EMBEDDER, RERANKER)}
        self._lock = threading.Lock()
        self._encoders: dict[str, ctranslate2.Encoder] = {}
        self._tokenizer: Tokenizer | None = None
        self._head: dict[str, Vectors] = {}
        self._pool = ThreadPoolExecutor(_WORKERS, thread_name_prefix="model")

    def versions(self) -> dict[str, str]:
        return {name: (folder.ensure() / REVISION_FILE).read_text() for name, folder in self.folders.items()}

    def load(self) -> None:
        self.embed(["ready"])
        self.rerank("ready", ["ready"])

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector for each text, at the precision that Postgres keeps."""
        if not texts:
            return np.zeros((0, DIMENSIONS), np.float32)
        with model_span("embeddings", EMBEDDER, len(texts)):
            inputs = [self._frame(self._tokens(text, _EMBEDDER_TOKENS - 2)) for text in texts]
            means = np.stack([states.mean(axis=0) for states in self._run(EMBEDDER, inputs)])
            units: Vectors = means / np.linalg.norm(means, axis=1, keepdims=True)
            return units.astype(np.float16).astype(np.float32)

    def rerank(self, question: str, passages: Sequence[str]) -> list[float]:
        """How well each passage answers the question, as a logit."""
        if not passages:
            return []
        with model_span("rerank", RERANKER, len(passages)):
            asked = self._tokens(question, _QUESTION_TOKENS)
            inputs = [self._frame(asked, self._tokens(passage, _PASSAGE_TOKENS)) for passage in passages]
            return [self._score(states[0]) for states in self._run(RERANKER, inputs)]

    def _score(self, first_state: Vectors) -> float:
        head = self._head
        pooled = np.tanh(head["classifier.dense.weight"] @ first_state + head["classifier.dense.bias"])
        return float((head["classifier.out_proj.weight"] @ pooled + head["classifier.out_proj.bias"])[0])

    def _run(self, name: str, inputs: list[list[int]]) -> list[Vectors]:
        with self._lock:
            if name not in self._encoders:
                folder = self.folders[name].ensure()
                self._head |= np.load(folder / HEAD_FILE)
                self._encoders[name] = ctranslate2.Encoder(
                    str(folder), compute_type="int8", inter_threads=_WORKERS, intra_threads=1
                )
        encoder = self._encoders[name]
        # One text at a time: in a padded batch, a text's result would depend on its neighbours, hidden ones too.
        return list(self._pool.map(lambda ids: np.array(encoder.forward_batch([ids]).last_hidden_state)[0], inputs))

    def _tokens(self, text: str, limit: int) -> list[int]:
        with self._lock:
            if self._tokenizer is None:
                # Both models have XLM-R's vocabulary, and a second copy would take 300 MB.
                self._tokenizer = Tokenizer.from_file(str(self.folders[EMBEDDER].ensure() / TOKENIZER_FILE))
                self._tokenizer.no_truncation()
                self._tokenizer.no_padding()
        return list(self._tokenizer.encode(text[: limit * 20], add_special_tokens=False).ids[:limit])

    @staticmethod
    def _frame(first: list[int], second: list[int] | None = None) -> list[int]:
        start, end = 0, 2
        return [start, *first, end] if second is None else [start, *first, end, end, *second, end]


@cache
def shared_models(cache_folder: Path) -> Models:
    """One copy for the process, however many homes it opens."""
    return Models(cache_folder)
