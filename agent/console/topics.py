"""Groups unanswered questions by their meaning, across languages."""

import threading
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

import numpy as np
from cachetools import TTLCache, cached

from agent.models.search_models import Models
from agent.models.vectors import Vectors
from agent.stores.audit.search import RecordSummary
from agent.stores.embeddings import text_digest

# The mean cosine between two groups' questions from which they are one topic.
_SAME_TOPIC = 0.5


class UnansweredTopic(NamedTuple):
    # The question that is most like the others.
    title: str
    # Newest first.
    questions: list[RecordSummary]
    askers: int
    # The most common one for which they were handed over.
    reason: str | None


def topics(questions: Sequence[RecordSummary], models: Models) -> list[UnansweredTopic]:
    """Those that the most people asked about come first."""
    texts = list(dict.fromkeys(each.summary for each in questions))
    if not texts:
        return []
    vectors = np.stack([_vector(text, models) for text in texts])
    likeness, found = vectors @ vectors.T, []
    for group in _grouped(likeness):
        own = {texts[n] for n in group}
        title = texts[max(group, key=lambda n: likeness[n, group].sum())]
        asked = [each for each in questions if each.summary in own]
        reason = mode(each.reason for each in asked)
        found.append(UnansweredTopic(title, asked, len({each.person for each in asked}), reason))
    return sorted(found, key=lambda topic: (-topic.askers, -len(topic.questions), -topic.questions[0].sequence))


@cached(TTLCache(5000, ttl=3600), key=lambda text, models: (models.space.id, text_digest(text)), lock=threading.Lock())
def _vector(text: str, models: Models) -> Vectors:
    return np.asarray(models.embed([text])[0])


def _grouped(likeness: Vectors) -> list[list[int]]:
    """Average linkage: the two most alike groups are joined, until none are alike enough."""
    groups, between = {n: [n] for n in range(len(likeness))}, likeness.copy()
    np.fill_diagonal(between, -np.inf)
    while between.max() >= _SAME_TOPIC:
        first, second = divmod(int(between.argmax()), len(between))
        sizes = len(groups[first]), len(groups[second])
        between[first] = between[:, first] = np.average(between[[first, second]], axis=0, weights=sizes)
        between[second] = between[:, second] = -np.inf
        groups[first] += groups.pop(second)
    return list(groups.values())
