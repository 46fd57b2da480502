"""Reads tables of approval tiers, and tables that give an amount for each role or each range of a quantity."""

from collections.abc import Sequence
from dataclasses import replace

from agent.documents.passages import Passage
from agent.domain.findings import RuleStatement, StatedCondition, Thing
from agent.extraction.reading.amounts import StatedAmount, cell_amount
from agent.extraction.reading.cells import RowCell, cells_of
from agent.extraction.reading.conditions import approvers_in, bounded
from agent.extraction.reading.people import Unsure, all_staff, as_role, is_label_of_people
from agent.extraction.reading.statements import StatementReader
from agent.extraction.reading.surroundings import may_qualify, narrowing_heading
from agent.language.cues import cues
from agent.language.grammar import share_in
from agent.language.quantities import names_approval
from agent.language.spans import TokenSpan
from agent.language.wording import wording
from graph_schema import service_desk as desk

_FOOTNOTE_MARKS = frozenset("*†‡¹²³⁴[")


def read_amount_table(passage: Passage, table: range, language: str) -> list[RuleStatement]:
    """All rows or none, since a missing tier would be read as a "no". Raises Unsure."""
    rows = {passage.pieces[at].text: _filled(cells_of(passage.pieces[at])) for at in table}
    is_marked = any(not _FOOTNOTE_MARKS.isdisjoint(passage.pieces[at].shown) for at in table)
    if len(rows) < 2 or is_marked or any(len(cells) != 2 for cells in rows.values()):
        raise Unsure
    opening = " ".join(piece.text for piece in passage.pieces[: table.start][-1:])
    if narrowing_heading(passage, opening, language):
        raise Unsure
    after = (TokenSpan.of(piece.text) for piece in passage.pieces[table.stop :][:2])
    if any(may_qualify(each, language, is_permission=False, is_next=at == 0) for at, each in enumerate(after)):
        raise Unsure
    heading = TokenSpan.of(next(iter(rows.values()))[1].heading)
    if heading.has(wording().approval_word) or names_approval(heading.text):
        return [_tier(quote, limit, approval, opening, language) for quote, (limit, approval) in rows.items()]
    said = TokenSpan.of(opening)
    if said.find(wording(language).people, wording().sites, wording(language).if_, cues(language).only):
        raise Unsure
    topic = passage.heading.rpartition(" › ")[2]
    rules = [_entitlement(quote, case, given, topic, language) for quote, (case, given) in rows.items()]
    is_granted = TokenSpan.of(f"{topic} {opening} {heading.text}").find(wording().amounts, cues().time_off)
    if not is_granted or len({str(rule.governs) for rule in rules}) > 1:
        raise Unsure
    return rules


def _filled(cells: Sequence[RowCell]) -> list[RowCell]:
    return [cell for at, cell in enumerate(cells) if at < 2 or TokenSpan.of(cell.text).text]


def _tier(quote: str, limit: RowCell, approval: RowCell, opening: str, language: str) -> RuleStatement:
    """The sentence before the table must say who may do what."""
    said, own = TokenSpan.of(opening.rstrip(":.")), wording(language)
    statement = StatementReader(language).read(said.without(own.as_follows))
    if statement.effect != "permit" or statement.unless or statement.is_exclusive:
        raise Unsure
    conditions, names = [*statement.conditions, _range(limit, language)], TokenSpan.of(approval.text)
    if not cues().nothing.fullmatch(names.folded):
        if not (approvers := approvers_in(names, language)):
            raise Unsure
        conditions += (
            StatedCondition(
                thing=Thing(type=desk.CONDITION, name=f"{approval.heading}: {each.name}"), approvers=(each,)
            )
            for each in approvers
        )
    (rule,) = replace(statement, conditions=conditions).rules(quote)
    return rule.model_copy(update={"extractor": "table"})


def _entitlement(quote: str, case: RowCell, given: RowCell, topic: str, language: str) -> RuleStatement:
    amount = _amount(given, language)
    if amount.is_bound or not topic or not given.heading:
        raise Unsure
    name = given.heading if share_in(topic, given.heading) == 1 else f"{topic}: {given.heading}"
    name += f" ({amount.rate})" if amount.rate else ""
    role = as_role(TokenSpan.of(case.text), language)
    is_role = role == all_staff(language) or is_label_of_people(case.text)
    return RuleStatement(
        quote=quote,
        extractor="table",
        confidence=0.9,
        effect="set",
        roles=(role if is_role else all_staff(language),),
        governs=Thing(type=desk.QUANTITY, name=name, properties={"unit": amount.unit}),
        conditions=() if is_role else (_range(case, language),),
        properties=amount.figures,
    )


def _range(cell: RowCell, language: str) -> StatedCondition:
    amount = _amount(cell._replace(text=cell.text.replace(", ", " ")), language)
    if not amount.is_bound or amount.rate or not cell.heading:
        raise Unsure
    return bounded(f"{cell.heading}: {cell.text}", amount, cell.heading)


def _amount(cell: RowCell, language: str) -> StatedAmount:
    if not (amount := cell_amount(cell.text, cell.heading, language)):
        raise Unsure
    return amount
