"""An embedder and a reranker that run on this machine's CPU."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from itertools import chain
from typing import ClassVar

import ctranslate2
import numpy as np
from tokenizers import Encoding, Tokenizer

from agent.deadline import off_the_clock
from agent.grouping import grouped
from agent.models.cache import TOKENIZER_FILE, CachedModel
from agent.models.conversion import HEAD_FILE
from agent.models.vectors import Vectors, VectorSpace
from agent.telemetry.tracing import Attributes

_QUESTION_TOKENS = 96
_PASSAGE_TOKENS = 288
_WORD_TOKENS = 8
_WORKERS = min(os.cpu_count() or 1, 8)
_POOLINGS: dict[str, Callable[..., Vectors]] = {"mean": np.mean, "max": np.max, "cls": partial(np.take, indices=0)}


def _give_way() -> None:
    # Only Linux has a priority for each thread. A network's threads inherit it from the one that loads it.
    if sys.platform == "linux":
        os.nice(10)


# By whether the work may wait: an ingest must take neither the cores nor the workers of questions.
_pools = {
    False: ThreadPoolExecutor(_WORKERS, thread_name_prefix="model"),
    True: ThreadPoolExecutor(_WORKERS, thread_name_prefix="ingest-model", initializer=_give_way),
}
_loading = threading.Lock()
# By digest. The default models have the same one, and a second copy would take 300 MB.
_tokenizers: dict[str, Tokenizer] = {}


class _Encoder(CachedModel):
    """Loads the model when it is first needed. Safe to share between threads."""

    provider: ClassVar[Attributes] = {"gen_ai.provider.name": "ctranslate2"}

    @cached_property
    def _networks(self) -> dict[bool, ctranslate2.Encoder]:
        return {}

    def _network(self, may_wait: bool) -> ctranslate2.Encoder:
        if may_wait not in self._networks:
            options = {"compute_type": self.arithmetic, "inter_threads": _WORKERS, "intra_threads": 1}
            with off_the_clock(), _loading:
                if may_wait not in self._networks:
                    loaded = _pools[may_wait].submit(ctranslate2.Encoder, str(self.folder), **options)
                    self._networks[may_wait] = loaded.result()
        return self._networks[may_wait]

    def _tokenizer(self) -> Tokenizer:
        if (digest := self.manifest.tokenizer) in _tokenizers:
            return _tokenizers[digest]
        with off_the_clock(), _loading:
            if digest not in _tokenizers:
                tokenizer = Tokenizer.from_file(str(self.folder / TOKENIZER_FILE))
                tokenizer.no_truncation()
                tokenizer.no_padding()
                _tokenizers[digest] = tokenizer
            return _tokenizers[digest]

    def _tokens(self, text: str, limit: int) -> Encoding:
        tokens = self._tokenizer().encode(text[: limit * 20], add_special_tokens=False)
        tokens.truncate(limit)
        return tokens

    def _states(self, inputs: list[Encoding], may_wait: bool = False, batches_words: bool = False) -> list[Vectors]:
        """One text at a time: in a padded batch, a text's result would depend on its neighbours, hidden ones too.

        A question's single words may go together where they need no padding, which takes a third of the time.
        """
        network = self._network(may_wait)

        def run(places: list[int]) -> Vectors:
            ids, types = [inputs[at].ids for at in places], [inputs[at].type_ids for at in places]
            output = network.forward_batch(ids, token_type_ids=types if self.manifest.recipe.has_token_types else None)
            return np.array(output.last_hidden_state)

        lengths = enumerate(map(len, inputs))
        batches = grouped((n if batches_words and n <= _WORD_TOKENS else -at, at) for at, n in lengths).values()
        # To hand one batch to another thread can take as long as to run it.
        outputs = _pools[may_wait].map(run, batches) if len(batches) > 1 else map(run, batches)
        states = dict(zip(chain(*batches), chain(*outputs), strict=True))
        return [states[at] for at in range(len(inputs))]


class LocalEmbedder(_Encoder):
    role = "embedder"

    @property
    def space(self) -> VectorSpace:
        """With the prefixes that the model itself asks for."""
        recipe = self.manifest.recipe
        return VectorSpace(self.name, self.revision, recipe.dimensions, recipe.query_prefix, recipe.passage_prefix)

    def embed(self, texts: Sequence[str], may_wait: bool) -> Vectors:
        recipe, tokenizer = self.manifest.recipe, self._tokenizer()
        limit = recipe.max_tokens - tokenizer.num_special_tokens_to_add(is_pair=False)
        inputs = [tokenizer.post_process(self._tokens(t.lower() if recipe.lowers_case else t, limit)) for t in texts]
        states = self._states(inputs, may_wait, batches_words=not may_wait)
        return np.stack([_POOLINGS[recipe.pooling](each, axis=0) for each in states])


class LocalReranker(_Encoder):
    role = "reranker"

    def rerank(self, question: str, passages: Sequence[str]) -> list[float]:
        tokenizer = self._tokenizer()
        room = self.manifest.recipe.max_tokens - tokenizer.num_special_tokens_to_add(is_pair=True)
        asked = self._tokens(question, min(_QUESTION_TOKENS, room // 2))
        limit = min(_PASSAGE_TOKENS, room - len(asked))
        inputs = [tokenizer.post_process(asked, self._tokens(passage, limit)) for passage in passages]
        head, firsts = self._head, (states[0] for states in self._states(inputs))
        pooled = (np.tanh(head["pool.weight"] @ first + head["pool.bias"]) for first in firsts)
        return [float((head["score.weight"] @ each + head["score.bias"])[0]) for each in pooled]

    @cached_property
    def _head(self) -> dict[str, Vectors]:
        with np.load(self.folder / HEAD_FILE) as head:
            return dict(head)
