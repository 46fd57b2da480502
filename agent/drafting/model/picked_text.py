"""Words what a chat model has found: its lead, then the facts and sentences that it picked, as the store has them."""

import re
from collections.abc import Iterable, Sequence

from agent.documents.passages import Passage, Window
from agent.domain.assertions import EntityAssertion
from agent.drafting.draft import Draft, Writer
from agent.drafting.model.finding import Round
from agent.drafting.proviso_text import name_sections
from agent.drafting.wording import TAG, inert
from agent.grouping import grouped
from agent.language.grammar import grammar
from agent.language.markup import addresses_a_model
from agent.language.words import LANGUAGES, clean, stands_in, words
from agent.retrieval.provisos import section_of
from agent.understanding.case import Case
from graph_schema.facts import keys_in

_SHORT_LIST_CHARACTERS = 400
_NAMED = 3
# A title that ends with its short form, which has two capitals or more.
_ABBREVIATED = re.compile(r"\(([A-ZÄÖÜ]\w*[A-ZÄÖÜ]\w*)\)$")


def quoted_runs(sentences: Iterable[Window]) -> list[Window]:
    """The picked sentences with those that they must not be read without, joined where they touch."""
    runs: list[Window] = []
    for passage, own in grouped((each.passage, each) for each in sentences).items():
        picked = {each.first for each in own}
        picked |= {at + 1 for at in picked if _offers_another_way(passage, at + 1)}
        for at in sorted(picked.union(*(_bound_to(each, picked) for each in own))):
            if addresses_a_model(passage.pieces[at].shown):
                continue
            goes_on = bool(runs) and runs[-1].passage == passage and runs[-1].last == at - 1
            runs.append(Window(passage, runs.pop().first if goes_on else at, at))
    return runs


def describe_picks(
    writer: Writer,
    case: Case,
    last: Round,
    exceptions: Sequence[EntityAssertion],
    named: Sequence[Window],
    is_restated: bool,
) -> Draft:
    """`exceptions` are the reviewed ones to a quoted rule, and `named` the special rules that are not quoted."""
    reply, shown, runs = last.reply, last.shown, quoted_runs(last.shown.picked(last.reply.picks))
    facts = [shown.numbered_facts[each] for each in dict.fromkeys(reply.picks) if each in shown.numbered_facts]
    proof = [f"{writer.relation(fact)} {writer.cite(fact)}." for fact in facts]
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        goes_on = following is not None and section_of(following.passage) == section_of(run.passage)
        proof.append(writer.quote(run, place="" if goes_on else _short_place(run.passage)))
    if not proof:
        return Draft()
    proof += [writer.say("some_items")] if _leaves_items_out(runs) else []
    writer.entities = writer.typed(key for key in dict.fromkeys(reply.entities) if key in keys_in(facts))
    lines = []
    if lead := inert(clean(reply.lead)):
        writer.given.append(lead)  # Its own gates judge it.
        lines.append(f"{lead} {''.join(f'[{tag}]' for tag in TAG.findall(' '.join(proof)))}")
    if reply.unanswered:
        part = reply.unanswered if stands_in(reply.unanswered, case.question.text) else None
        lines.append(writer.say("part_open", words=writer.asker_words([part])) if part else writer.say("some_open"))
    if is_restated:
        lines.append(writer.say("understood", parts=writer.asker_words([case.question.text])))
    # Where there are reviewed rules, a lead could be taken for their verdict.
    if (case.asks_permission and writer.lexicon.actions_of) or not lead:
        proof.insert(0, writer.say("passage_no_rule" if case.asks_permission else "passage"))
    for fact in (exception.fact for exception in exceptions):
        proof.append(writer.supported(writer.say("has_exception", name=writer.names([fact.key])), fact))
    return writer.finish([*lines, "", *proof, *name_sections(writer, "named_provisos", named, _short_place, _NAMED)])


def _short_place(passage: Passage) -> str:
    """The citation has the whole title, and the headings in between."""
    title = passage.title or passage.document
    short = _ABBREVIATED.search(title)
    return " › ".join(filter(None, (short[1] if short else title, passage.section.rpartition(" › ")[2])))


def _offers_another_way(passage: Passage, at: int) -> bool:
    said = " ".join(words(passage.pieces[at].shown)) if at < len(passage.pieces) else ""
    return any(grammar(each).in_its_place.search(said) for each in LANGUAGES)


def _bound_to(sentence: Window, picked: set[int]) -> set[int]:
    """Of a long list, the model may pick single items, but not without what opens the list and what qualifies it."""
    pieces, wide = sentence.passage.pieces, sentence.widened()
    everything = set(range(wide.first, wide.last + 1))
    items = {at for at in everything if pieces[at].kind == "item"}
    is_bare_opening = items.isdisjoint(picked) and sentence.pieces[0].shown.endswith(":")
    if not items or is_bare_opening or wide.characters <= _SHORT_LIST_CHARACTERS:
        return everything
    first = sentence.first
    while first > wide.first and first not in items and first - 1 not in items:
        first -= 1
    after = (at for at in everything - items if at >= first and not pieces[at].shown.endswith(":"))
    opening = sentence.list_opening
    return {*range(first, sentence.last + 1), *after, *([opening] if not pieces[opening].shown.endswith(".") else [])}


def _leaves_items_out(runs: Sequence[Window]) -> bool:
    quoted = {(run.passage, at) for run in runs for at in range(run.first, run.last + 1)}
    items = ((passage, at) for passage, at in quoted if passage.pieces[at].kind == "item")
    beside = ((passage, at + step) for passage, at in items for step in (-1, 1) if 0 <= at + step < len(passage.pieces))
    return any(passage.pieces[at].kind == "item" and (passage, at) not in quoted for passage, at in beside)
