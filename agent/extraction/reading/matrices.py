"""Reads permission matrices, and tables that list what each role may and may not do."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from agent.documents.passages import Passage
from agent.domain.findings import Effect, RuleStatement, StatedCondition, Thing
from agent.extraction.reading.cells import CROSSES, TICKS, RowCell, cells_of
from agent.extraction.reading.conditions import bounded, conditions_of, take_bound, take_conditions
from agent.extraction.reading.ontology_words import OntologyLabels
from agent.extraction.reading.people import Unsure, all_staff, as_role, is_label_of_people
from agent.extraction.reading.surroundings import narrowing_heading
from agent.language.cues import cues
from agent.language.grammar import any_language, grammar
from agent.language.spans import TokenSpan
from agent.language.wording import wording
from agent.language.words import LANGUAGES
from graph_schema import service_desk as desk

_NAME_WORDS = 12
_FOOTNOTE = re.compile(r"[*†‡¹²³⁴-⁹]|\[\^?\w{1,3}\]|(?:[^\W\d]{2} ?\(?|[✓✔☑✅●✗✘] ?)\d\)?$")


class MatrixReader:
    def __init__(self, passage: Passage, table: range, language: str, schema: OntologyLabels) -> None:
        self._passage, self._language, self._schema = passage, language, schema
        self._rows = {at: cells_of(passage.pieces[at]) for at in table}
        # Where ticks say "yes", an "x" says "no".
        self._has_ticks = any(not TICKS.isdisjoint(passage.pieces[at].text) for at in table)
        opening = [piece.text for piece in passage.pieces[: table.start][-1:]]
        around = TokenSpan.of(" ".join([passage.heading, *opening, *(c.heading for c in self._rows[table.start])]))
        self._is_of_duties = around.has(wording().duty)
        self._is_of_permissions = around.has(cues().permissions)

    def rules(self, at: int) -> Iterator[RuleStatement]:
        cells, quote = self._rows[at], self._passage.pieces[at].text
        if self._is_of_duties and not self._is_of_permissions:
            return
        for who, what, cell, remarks in self._entries(cells):
            with suppress(Unsure):
                action = _label(what)
                effect, conditions = self._verdict(cell, action)
                for remark in remarks:
                    if effect != "permit":
                        raise Unsure
                    conditions += self._remark(remark, action)
                heading = narrowing_heading(self._passage, f"{who} {what}", self._language)
                yield RuleStatement(
                    quote=quote,
                    extractor="matrix",
                    confidence=0.95,
                    doubt=heading and f'The heading "{heading}" may limit it to some people, places or cases.',
                    effect=effect,
                    roles=self._roles(who, cells),
                    governs=Thing(type=desk.ACTION, name=action),
                    conditions=tuple(conditions),
                )

    def _entries(self, cells: Sequence[RowCell]) -> Iterator[tuple[str, str, str, list[RowCell]]]:
        """Who, what, the verdict's words, and the cells that may set conditions."""
        classes = {self._schema.heading_class(cell.heading): cell for cell in reversed(cells)}
        verdicts = [cell for cell in cells[1:] if cell.heading and self.opens_with_verdict(cell.text)]
        role, action = classes.get(desk.ROLE), classes.get(desk.ACTION)
        remarks = [
            cell
            for cell in cells[1:]
            if (cell == classes.get(desk.CONDITION) or TokenSpan.of(cell.heading).has(cues().remarks))
            and TokenSpan.of(cell.text).without(cues().nothing).text
        ]
        verdicts = [cell for cell in verdicts if cell not in remarks and cell != classes.get(desk.CONDITION)]
        lists = [cell for cell in cells if self.opens_with_verdict(cell.heading) and cell not in verdicts]
        if role and action and role not in verdicts and len(verdicts) == 1:
            if TokenSpan.of(verdicts[0].heading).find(cues().permissions, cues().granted):
                yield role.text, action.text, verdicts[0].text, remarks
        elif verdicts:
            # Beside the name there may be a column that groups the rows, or numbers them.
            before = cells[: cells.index(verdicts[0], 1)]
            name = next((each for each in (action, role) if each in before), None) or max(
                before, key=lambda c: len(c.text)
            )
            if any(is_label_of_people(cell.heading) for cell in cells[1:] if cell != name and cell not in before):
                if name == action or self._is_of_permissions or _is_verb_phrase(name.text):
                    columns = (cell for cell in verdicts if not _is_about_rule(cell.heading))
                    yield from ((cell.heading, name.text, cell.text, remarks) for cell in columns)
            elif name == role or is_label_of_people(name.text):
                columns = (cell for cell in verdicts if _is_verb_phrase(cell.heading) or self._is_of_permissions)
                yield from ((name.text, c.heading, c.text, remarks) for c in columns if not _is_about_rule(c.heading))
            elif name == action and self._is_of_permissions and len(verdicts) > 1:
                columns = (cell for cell in verdicts if not _is_about_rule(cell.heading))
                yield from ((cell.heading, name.text, cell.text, remarks) for cell in columns)
        elif role:
            for cell in lists:
                for each in cell.text.split("; ") if ";" in cell.text else cell.text.split(", "):
                    if _is_verb_phrase(each) and all(map(_is_verb_phrase, re.split("[;,] ", cell.text))):
                        yield role.text, each, cell.heading, remarks
        elif action:
            for cell in (each for each in lists if all(map(is_label_of_people, re.split("[;,] | / ", each.text)))):
                yield cell.text, action.text, cell.heading, remarks

    def opens_with_verdict(self, text: str) -> bool:
        said = TokenSpan.of(text)
        is_marked = text.strip()[:1] in TICKS | CROSSES or said.folded == "x"
        return is_marked or said.opens_with(cues().granted, cues().denied, cues().only)

    def _verdict(self, text: str, action: str) -> tuple[Effect, list[StatedCondition]]:
        mark, said = text.strip()[:1], TokenSpan.of(text)
        if _FOOTNOTE.search(text):
            raise Unsure
        if said.folded == "x":
            return "forbid" if self._has_ticks else "permit", []
        word = next((said.find(cue) for cue in (cues().denied, cues().granted) if said.opens_with(cue)), None)
        rest = TokenSpan.of(said[word.stop if word else 0 :].text.strip("()"))
        if mark in CROSSES or said.opens_with(cues().denied):
            if rest:
                raise Unsure
            return "forbid", []
        return "permit", self._conditions(rest, action) if rest else []

    def _conditions(self, said: TokenSpan, action: str) -> list[StatedCondition]:
        for language in dict.fromkeys((self._language, *LANGUAGES)):
            own = wording(language)
            rest, bound = take_bound(said, language)
            if bound and not rest.without(cues().only).text:
                return [bounded(said.text, bound, f"{action} ({bound.unit})")]
            if said.opens_with(own.restricting, own.approval):
                return conditions_of(said.without(own.restricting), language)
            if said.opens_with(own.if_) and not (taken := take_conditions(said, language)).unless:
                return taken.conditions
        raise Unsure

    def _remark(self, cell: RowCell, action: str) -> list[StatedCondition]:
        said = TokenSpan.of(cell.text)
        with suppress(Unsure):
            return self._conditions(said, action)
        if self._schema.heading_class(cell.heading) != desk.CONDITION:
            raise Unsure
        return [StatedCondition(thing=Thing(type=desk.CONDITION, name=_label(cell.text)))]

    def _roles(self, text: str, cells: Sequence[RowCell]) -> tuple[Thing, ...]:
        if not cues().others.isdisjoint(TokenSpan.of(text).words):
            # "All others" are all, since a rule for a role goes first. That takes a rule for each role beside them.
            beside = [cell for cell in cells[1:] if cell.heading != text]
            general = cues().others | cues().everyone | any_language().staff | any_language().definite
            if not general.issuperset(TokenSpan.of(text).words) or len(beside) == len(cells) - 1:
                raise Unsure
            for cell in beside:
                self._verdict(cell.text, "")
            return (all_staff(self._language),)
        roles = tuple(as_role(TokenSpan.of(_label(each)), self._language) for each in re.split(", | / |; ", text))
        if not all(role.name for role in roles):
            raise Unsure
        return roles


def _label(text: str) -> str:
    name = text.strip(" .?")
    if not 0 < len(TokenSpan.of(name)) <= _NAME_WORDS or _FOOTNOTE.search(name):
        raise Unsure
    opening = TokenSpan.of(name)
    return opening[1:].text if len(opening) > 1 and opening.opens_with(cues().may) else name


def _is_about_rule(heading: str) -> bool:
    """As "Approval needed" and "Forbidden" are, under which a "yes" permits nothing."""
    return bool(TokenSpan.of(heading).find(wording().approval_word, wording().duty, cues().denied, cues().needed))


def _is_verb_phrase(text: str) -> bool:
    said = TokenSpan.of(text)
    if not said or said.opens_with(cues().may):
        return bool(said)
    for language in LANGUAGES:
        own, at = wording(language), -1 if grammar(language).verb_comes_last else 0
        if own.regulated.fullmatch(said.words[at]):
            return True
        # An English infinitive has no ending to tell it by.
        is_noun = at == -1 and said.is_capitalised(at)
        is_before_object = language != "en" or not grammar(language).articles.isdisjoint(said.words[1:2])
        if len(said) > 1 and is_before_object and not is_noun and own.verb.fullmatch(said.words[at]):
            return True
    return False
