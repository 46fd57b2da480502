"""Where the first noun after the question word is not what is wanted, and which classes a question word asks for."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from agent.language.pattern_words import PatternWords
from agent.models.search_models import Models
from agent.planning.chains import Chain, noun_of
from agent.planning.closeness import word_closeness
from agent.planning.mentions import PARTIAL, Mentions
from agent.planning.names import NamedEntities
from agent.planning.request import AnswerType, opening_words
from agent.planning.vocabulary import Asked, OntologyWords
from agent.understanding.parsing import ParsedQuestion

_NOTIONS: dict[Asked, tuple[str, ...]] = {
    "who": ("person", "employee", "team", "company"),
    "where": ("place", "country", "city", "building", "office", "location"),
    "when": ("year", "date"),
    "why": ("cause", "reason"),
}
_LIKE_A_NOTION, _STILL_LIKE_IT = 0.7, 0.62
_FIT_OF_A_NOTION, _FIT_BESIDE_A_LISTED = 0.95, 0.75


def past_the_chain(
    request: AnswerType, chains: Mapping[range, Chain], question: ParsedQuestion, mentions: Mentions
) -> AnswerType:
    """In "what is Ann's printer's town" it is the last noun, and in "who is Ann's printer owned by" it is none."""
    head, grammar, queries = request.head, question.grammar, question.grammar.queries
    for chain in (each for each in chains.values() if each.links and head is not None):
        is_owner = head in chain.owner and chain.links[0].start > chain.owner.start
        if chain.link_at(head) is None and not (is_owner and not question.follows(chain.owner.start, grammar.which)):
            continue
        phrase = chain.phrase(len(chain.links))
        lead = range(request.opening, phrase.start)
        is_subject = question.has(lead, queries.copulas) and question.has(lead[:1], queries.who | queries.standalone)
        ends_in_verb = question.content(question.after(phrase)) == [phrase.stop]
        if is_subject and ends_in_verb and mentions.best(phrase.stop, "relation") >= PARTIAL:
            return replace(request, head=None)
        return replace(request, head=noun_of(chain.links[-1], mentions), is_noun=True)
    return request


def by_name(
    request: AnswerType, names: Iterable[NamedEntities], question: ParsedQuestion, mentions: Mentions
) -> AnswerType:
    """In "which thrillers were printed", the plural of a name says what is wanted: the entities next to it."""
    grammar, finite = question.grammar, PatternWords.load(question.language).finite
    for span in (each.span for each in names if each.confidence < 1 and request.form in ("which", "count")):
        is_first = question.follows(span.start, grammar.which - grammar.queries.standalone)
        following = question.after(span)[:1]
        is_verb = any(mentions.best(i, "relation") > mentions.best(i, "class", "property") for i in following)
        is_alone = is_verb or question.has(following, finite | grammar.prepositions | grammar.negations)
        if (is_first or span.start - 1 in opening_words(question)) and is_alone and request.head not in span:
            return replace(request, head=None, kind=span.start)
    return request


def fitting_classes(asked: Asked, known: OntologyWords, models: Models) -> dict[str, float]:
    listed = dict.fromkeys(known.asked_by(asked), 1.0)
    # That a town is a "where" does not keep a country from being one.
    if listed and asked != "where":
        return listed
    phrases = [each for each in known.class_phrases if each.content]
    notions, vectors = models.embed_schema(_NOTIONS[asked]), models.embed_schema(tuple(each.text for each in phrases))
    close = {
        phrase.element.name
        for phrase, vector in zip(phrases, vectors, strict=True)
        if (notions @ vector).max() >= _LIKE_A_NOTION
        and word_closeness(vector, notions, models).max() >= _STILL_LIKE_IT
    }
    first = {"who": known.people, "where": known.places}.get(asked) or close
    second = close | (known.called_as("organisations") if asked == "who" else set())
    found = dict.fromkeys(sorted(second), _FIT_BESIDE_A_LISTED)
    return found | dict.fromkeys(sorted(first), _FIT_BESIDE_A_LISTED if listed else _FIT_OF_A_NOTION) | listed
