"""For a question that names one entity and nothing else: the facts about it."""

from agent.drafting.draft import Draft, Writer
from agent.flow.state import Tools, Turn
from agent.planning.request import opening_words
from agent.verdicts.rules import is_reliable
from graph_schema.plans import Neighbourhood


def from_neighbourhood(turn: Turn, tools: Tools, writer: Writer) -> Draft | None:
    question, anchors = turn.reading.question, turn.reading.anchors
    # A rule's relations mislead without its verdict.
    if (
        len(anchors) != 1
        or tools.lexicon.has_rules
        or not turn.tried
        or not isinstance(turn.tried[-1].plan, Neighbourhood)
    ):
        return None
    (anchor,), grammar = anchors, question.grammar
    rest = set(question.whole) - set(anchor.span) - opening_words(question)
    plain = (
        grammar.queries.which | grammar.queries.who | grammar.queries.copulas | grammar.articles | grammar.queries.about
    )
    if not all(question.has([i], plain) for i in rest):
        return None
    reliable = (each.fact for each in turn.subgraph.relations if is_reliable(each, tools.lexicon.entities))
    facts = [fact for fact in reliable if fact in turn.facts and anchor.key in (fact.origin, fact.target)]
    if not facts:
        return None
    turn.confidence = anchor.confidence
    lines = [writer.say("evidence"), *(f"{writer.relation(fact)} {writer.cite(fact)}." for fact in facts)]
    is_cut = len(facts) >= turn.tried[-1].plan.limit
    return writer.finish([*lines, writer.say("list_cut")] if is_cut else lines)
