"""What speaks against a sentence that answers a question on a permission, where no reviewed rule does."""

from collections.abc import Sequence

from agent.documents.passages import Window
from agent.language.grammar import key_words
from agent.models.search_models import Models
from agent.retrieval.restrictions.probes import sentence_probe
from agent.retrieval.restrictions.search import RestrictionSearch
from agent.retrieval.restrictions.wording import worded
from agent.stores.snapshot import Snapshot

# Nobody can dismiss these, so the bar is higher than for a rule. A lone ban misleads more than a lone permission,
# which says on its face that it is not reviewed and seldom has a condition far away.
_LEAST_SCORE = {"forbid": -2.5, "permit": 0.0}
_COMPARED = 12


def against_quoted(quoted: Sequence[Window], question: str, snapshot: Snapshot, models: Models) -> list[Window]:
    """Against the quoted sentence that allows or forbids, and is most like the question. The likeliest first."""
    pieces = (Window(each.passage, n, n) for each in quoted for n in range(each.first, each.last + 1))
    effects = {each: worded(each.passage)[each.first].effect or "" for each in pieces}
    if not (ruling := [each for each, effect in effects.items() if effect in _LEAST_SCORE][:_COMPARED]):
        return []
    vectors = models.embed([question, *(each.pieces[0].shown for each in ruling)])
    best = int((vectors[1:] @ vectors[0]).argmax())
    sentence, effect = ruling[best], effects[ruling[best]]
    # What both the question and the sentence speak of stands for the action's name.
    name = " ".join(word for word in key_words(question) if worded(sentence.passage)[sentence.first].share_of((word,)))
    probe = sentence_probe(sentence, effect, name, vectors[[0, best + 1]], snapshot)
    found = (each for each in RestrictionSearch(snapshot).against(probe) if each.score >= _LEAST_SCORE[effect])
    return [each.sentence for each in found if each.sentence.passage.document not in snapshot.left_out]
