"""What is searched for: a reviewed rule, or a sentence that an answer quotes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from agent.documents.chunking import cut_windows
from agent.documents.passages import Window
from agent.domain.assertions import EntityAssertion
from agent.domain.readers import within, without_checks
from agent.domain.written_facts import targets
from agent.language.grammar import key_words
from agent.models.vectors import Vectors
from agent.stores.restrictions import stored_vectors
from agent.stores.snapshot import Snapshot
from agent.understanding.lexicon import Lexicon
from graph_schema import service_desk as desk
from graph_schema.facts import Relation


@dataclass(frozen=True)
class Probe:
    effect: str
    document: str
    # The sentences that state it.
    stated: tuple[Window, ...]
    action_names: tuple[str, ...]
    role_names: tuple[str, ...]
    # Of all roles. A sentence that names one is more often a rule.
    other_names: tuple[str, ...]
    # Whether it holds only in some cases, so that a sentence of its own effect may reach further.
    is_limited: bool
    # What the vector was made from.
    phrasings: tuple[str, ...]
    vector: Vectors = field(compare=False)


def rule_probe(
    rule: EntityAssertion,
    action: str,
    relations: Sequence[Relation],
    stated: Sequence[Window],
    snapshot: Snapshot,
    lexicon: Lexicon,
) -> Probe:
    """It is the same for all who may read the rule, so that a reviewer finds what an asker does."""
    fact, readers = rule.fact, without_checks(snapshot.readers[rule.audience])

    audiences = {key for key, each in snapshot.readers.items() if within(readers, without_checks(each))}

    def names(keys: Iterable[str], is_needed: bool = True) -> tuple[str, ...]:
        known = [each for key in keys for each in lexicon.entities.get(key, ()) if each.flaw != "marker"]
        shared = [each for each in known if each.audience in audiences] or known * is_needed
        return tuple(dict.fromkeys(name for each in shared for name in each.fact.names))

    named, own = names([action]), tuple(filter(None, (fact.name, fact.quote)))
    # A quantity's names have no vectors.
    subject = tuple(name for name in named if lexicon.type(action) == desk.ACTION) or own
    of_action, of_rule = (np.array([lexicon.vectors[text] for text in texts]) for texts in (subject, own))
    vector = _centre(of_action, np.concatenate([of_rule, _around(stated[:1], snapshot)]))
    return Probe(
        effect=str(fact.properties.get("effect")),
        document=fact.source or "",
        stated=tuple(stated),
        action_names=named,
        role_names=names(sorted(targets(relations, desk.APPLIES_TO))),
        other_names=names(lexicon.keys(desk.ROLE), is_needed=False),
        is_limited=any(each.type in (desk.REQUIRES, desk.LIMITED_TO) for each in relations),
        phrasings=(*subject, *own),
        vector=vector,
    )


def sentence_probe(sentence: Window, effect: str, name: str, vectors: Vectors, snapshot: Snapshot) -> Probe:
    """`vectors` are the question's and the sentence's."""
    vector = _centre(vectors[:1], np.concatenate([vectors[1:], _around([sentence], snapshot)]))
    # Those whom a rule is for mostly stand first.
    subject = key_words(sentence.pieces[0].shown)[:1]
    return Probe(effect, sentence.passage.document, (sentence,), (name,), subject, (), False, (), vector)


def _around(sentences: Iterable[Window], snapshot: Snapshot) -> Vectors:
    """Of the search windows in which they begin. These have their headings too, without which a row says little."""
    windows = (next(w for w in cut_windows(each.passage) if w.last >= each.first) for each in sentences)
    return stored_vectors(snapshot, list(windows))


def _centre(*groups: Vectors) -> Vectors:
    total = sum(each.mean(axis=0) for each in groups)
    centre: Vectors = np.asarray(total / np.linalg.norm(total), np.float32)
    return centre
