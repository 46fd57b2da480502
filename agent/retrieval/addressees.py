"""Whom a passage is written for, as its heading or its document's opening says."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agent.documents.passages import Passage
from agent.language.grammar import grammar, key_words
from agent.language.words import LANGUAGES, fold, is_inflection, words
from agent.stores import links as stored
from agent.stores.snapshot import Snapshot
from agent.understanding.case import Case
from agent.understanding.lexicon import Lexicon
from graph_schema.service_desk import ROLE


@dataclass(frozen=True)
class Addressees:
    roles: tuple[str, ...] = ()
    # 1 if the question is for one of them, -1 if it is for someone else, 0 if either is not known.
    fit: int = 0


def find_addressees(
    passages: Sequence[Passage], reading: Case, snapshot: Snapshot, lexicon: Lexicon
) -> dict[Passage, Addressees]:
    if not lexicon.keys(ROLE):
        return dict.fromkeys(passages, Addressees())
    named = [anchor.key for anchor in reading.anchors if anchor.type == ROLE]
    subject = lexicon.lineage(named or snapshot.person.roles)
    firsts = stored.openings(snapshot, sorted({(passage.document, 0) for passage in passages}))
    openings = {each.passage.document: _addressing(each.pieces[0].text) for each in firsts}
    found = {}
    for passage in passages:
        places = (passage.section, passage.title, openings[passage.document])
        roles = next(filter(None, (_roles_in(text, lexicon) for text in places)), ())
        found[passage] = Addressees(roles, 0 if not (roles and subject) else 1 if subject & set(roles) else -1)
    return found


def _addressing(sentence: str) -> str:
    """What follows "this applies to" or the like."""
    said = " ".join(words(sentence))
    found = next(filter(None, (grammar(language).addresses.search(said) for language in LANGUAGES)), None)
    return said[found.end() :] if found else ""


def _roles_in(text: str, lexicon: Lexicon) -> tuple[str, ...]:
    """A name that lies inside a longer one does not count."""
    present = words(text)
    places = {key: at for key in lexicon.keys(ROLE) if (at := _places(lexicon.names(key), present))}
    return tuple(key for key, at in places.items() if not any(at < other for other in places.values()))


def _places(names: Iterable[str], present: Sequence[str]) -> set[int]:
    found: set[int] = set()
    for name in names:
        places = [{i for i, word in enumerate(present) if is_inflection(word, fold(own))} for own in key_words(name)]
        found = found.union(*places) if all(places) else found
    return found
