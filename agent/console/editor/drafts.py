"""Turns a form into the facts of a rule. What is wrong with one field leaves the others readable."""

import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from agent.console.editor.choices import Choices
from agent.console.editor.form import TITLES, AmountRow, Part, RoleRow, RuleForm
from agent.console.editor.naming import FieldProblem, RuleNames, new_key
from agent.console.editor.typed_amounts import typed_number
from agent.documents.quotes import find_quote, fold_markup
from agent.domain.amounts import Interval
from agent.domain.role_hierarchy import lineage
from agent.domain.written_facts import relations_in
from agent.grouping import grouped
from agent.language.words import clean
from agent.review.known_facts import WholeRule
from agent.review.reviewing import MAX_REASON_CHARACTERS
from agent.review.sentences import VERBS, listed
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_QUOTE_LENGTH, Entity, Fact, Property, Relation, Value

_NAME_CHARACTERS = 120
_EFFECTS = VERBS | {"set": "gets an amount"}
_OF_THE_FORM = ("effect", "valid_from", "valid_until")


@dataclass(frozen=True)
class RuleDraft:
    rule: WholeRule
    # The new entities, and what is said of them.
    declared: Sequence[Fact]
    # It can be saved if there are none.
    problems: dict[Part, str]
    notes: dict[Part, list[str]]
    # On new names that are like existing ones.
    near: list[str]

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (*self.rule.facts, *self.declared)

    @property
    def refusal(self) -> str:
        return " ".join(f"{TITLES[part]}: {problem}" for part, problem in self.problems.items())


def draft_of(form: RuleForm, original: WholeRule | None, choices: Choices, text: str, language: str) -> RuleDraft:
    """`text` is the document's, folded. All that the form does not show of the original stays as it is."""
    return _Drafting(form, original, choices, text, language).draft()


class _Drafting:
    def __init__(self, form: RuleForm, original: WholeRule | None, choices: Choices, text: str, language: str) -> None:
        self._form, self._original, self._text = form, original, text
        self._choices, self._known = choices, choices.known
        self._before = original.relations if original else ()
        self._naming = RuleNames(choices, [each.target for each in self._before], language)
        self._links: list[tuple[str, str]] = []
        self._problems: dict[Part, str] = {}
        self._properties: dict[str, Value] = {}

    def draft(self) -> RuleDraft:
        self._read_overridden()
        self._read_roles()
        self._read_effect()
        self._read_terms()
        self._read_period()
        rule = self._rule(self._read_quote())
        if any(_is_repeated_by(rule, each) for each in self._known.rules if not each.proposal):
            self._problems.setdefault("quote", "A reviewed rule already says just this, from the same words.")
        if len(self._form.note) > MAX_REASON_CHARACTERS:
            self._problems["note"] = f"It may have {MAX_REASON_CHARACTERS:,} characters."
        problems = {part: self._problems[part] for part in TITLES if part in self._problems}
        return RuleDraft(rule, self._naming.declared, problems, self._naming.notes, self._naming.near)

    @contextmanager
    def _reading(self, part: Part) -> Iterator[None]:
        try:
            yield
        except FieldProblem as problem:
            self._problems.setdefault(part, str(problem))

    def _read_quote(self) -> str:
        quote, before = self._form.quote, self._original and self._original.head.quote
        quote = before if before and clean(before) == clean(quote) else quote
        if len(quote) > MAX_QUOTE_LENGTH:
            self._problems["quote"] = f"They have {len(quote):,} characters; the limit is {MAX_QUOTE_LENGTH:,}."
        elif not find_quote(quote, self._text):
            self._problems["quote"] = "They do not stand in the document. Copy the words that state the rule."
        return quote[:MAX_QUOTE_LENGTH]

    def _read_overridden(self) -> None:
        known, overridden = self._known, list(dict.fromkeys(self._form.overrides))
        rules, before = {each.head.key for each in known.rules}, {each.target for each in self._before}
        for key in overridden:
            with self._reading("overrides"):
                if key not in rules and not (key in before and known.versions(key)):
                    raise FieldProblem("A rule that was chosen is no longer there. Choose again.")
                if self._original and self._original.head.key in known.reach([key], desk.OVERRIDES):
                    raise FieldProblem("A rule cannot override itself, or one of its own exceptions.")
                self._links.append((desk.OVERRIDES, key))
                # With one target, whoever cannot see that has no use for the exception either.
                if overridden[1:] and key not in before and not self._choices.is_shared(key):
                    raise FieldProblem(
                        "Not all readers of this document may read one of these rules, so the exception would be "
                        "hidden from them. Write a separate exception to that rule."
                    )

    def _read_roles(self) -> None:
        if not (self._form.roles or self._form.overrides):
            self._problems["roles"] = "Name at least one role."
        for row in self._form.roles:
            with self._reading("roles"):
                self._read_role(row)

    def _read_role(self, row: RoleRow) -> None:
        naming = self._naming
        self._links.append((desk.APPLIES_TO, role := naming.entity("roles", row.name, [desk.ROLE])))
        if not row.parent:
            return
        parent = naming.entity("roles", row.parent, [desk.ROLE])
        known = (each for key in self._known.keys([desk.ROLE]) for each in self._known.relations(key, desk.INHERITS))
        steps = [each for each in (*known, *relations_in(naming.declared)) if each.type == desk.INHERITS]
        parents = {key: set(own) for key, own in grouped((each.origin, each.target) for each in steps).items()}
        if role in lineage([parent], parents):
            raise FieldProblem(f"“{row.name}” cannot be a kind of “{row.parent}”: it would be a kind of itself.")
        if parent not in parents.get(role, ()):
            naming.relate(role, desk.INHERITS, parent)
            naming.notes["roles"].append(f"All rules for “{row.parent}” will hold for “{row.name}” too.")

    def _read_effect(self) -> None:
        form, known = self._form, self._known
        if kind := desk.KIND_OF_EFFECT.get(form.effect):
            self._properties["effect"] = form.effect
        else:
            self._problems["effect"] = "Choose one."
        own = self._original.head.key if self._original and not self._original.proposal else None
        exceptions = [
            each.head.key for each in known.rules if own in each.targets(desk.OVERRIDES) and not each.proposal
        ]
        for keys, reason in ((form.overrides, "As an exception to that rule"), (exceptions, "To fit its exceptions")):
            kinds = {desk.KIND_OF_EFFECT.get(known.stated(key, "effect")) for key in keys} - {None}
            if len(kinds) > 1:
                self._problems.setdefault("overrides", "These rules answer different questions. Choose of one kind.")
            elif kind and kinds - {kind}:
                fitting = (f"“{_EFFECTS[effect]}”" for effect, each in desk.KIND_OF_EFFECT.items() if each in kinds)
                self._problems.setdefault("effect", f"{reason}, it must be {listed(fitting, 'or')}.")
        if form.effect == "set":
            self._read_value()
        elif not form.overrides:
            if not form.actions:
                self._problems["actions"] = "Name what is done, such as “Work from home”."
            for row in form.actions:
                with self._reading("actions"):
                    self._links.append((desk.GOVERNS, self._naming.entity("actions", row.name, [desk.ACTION])))

    def _read_value(self) -> None:
        form = self._form
        about = self._known.governed(form.overrides)
        with self._reading("value"):
            if not (form.quantities or form.overrides):
                raise FieldProblem("Name what is given, such as “Annual leave”.")
            for row in () if form.overrides else form.quantities:
                about.append(self._naming.quantity("value", row.name, row.unit))
                self._links.append((desk.GOVERNS, about[-1]))
        with self._reading("value"):
            if not form.value:
                raise FieldProblem("Say how much.")
            self._properties["value"] = _number(form.value, self._naming.unit(about[0]) if about else "")

    def _read_terms(self) -> None:
        form, naming = self._form, self._naming
        for amount in form.amounts:
            with self._reading("amounts"):
                self._links.append((desk.REQUIRES, self._bound(amount)))
        for condition in form.conditions:
            with self._reading("conditions"):
                self._links.append((desk.REQUIRES, naming.entity("conditions", condition.name, [desk.CONDITION])))
        for name, kind in form.approvals:
            with self._reading("approvals"):
                classes = [desk.TEAM, desk.ROLE] if kind == desk.TEAM else [desk.ROLE, desk.TEAM]
                classes = classes[:1] if self._choices.called(name, classes[:1]) else classes
                self._links.append((desk.REQUIRES, naming.approval(naming.entity("approvals", name, classes))))
        for scope in form.scopes:
            with self._reading("scopes"):
                self._links.append((desk.LIMITED_TO, naming.scope(scope.name, scope.dimension)))
        for team in form.teams:
            with self._reading("teams"):
                self._links.append((desk.REFERS_TO, naming.entity("teams", team.name, [desk.TEAM])))

    def _bound(self, row: AmountRow) -> str:
        quantity = self._naming.quantity("amounts", row.name, row.unit)
        if row.low_bound not in desk.BOUNDS_BY_SIDE[0] or row.high_bound not in desk.BOUNDS_BY_SIDE[1]:
            raise FieldProblem("Choose whether each end is included.")
        typed, unit = {row.low_bound: row.low, row.high_bound: row.high}, self._naming.unit(quantity)
        interval = Interval.among({bound: _number(text, unit) for bound, text in typed.items() if text})
        if not interval.ends:
            raise FieldProblem(f"Give “{row.name}” a lower limit, an upper one, or both.")
        if interval.is_empty:
            raise FieldProblem(f"No amount lies between {row.low} and {row.high}. The lower limit comes first.")
        return self._naming.bound(quantity, interval)

    def _read_period(self) -> None:
        days = {"valid_from": self._form.valid_from, "valid_until": self._form.valid_until}
        try:
            self._properties |= {name: Property(type="date").read(day[:40]) for name, day in days.items() if day}
        except ValueError as error:
            self._problems["period"] = f"A day {error}."
        if str(self._properties.get("valid_from", "")) > str(self._properties.get("valid_until", "9999")):
            self._problems["period"] = "The first day is after the last."

    def _rule(self, quote: str) -> WholeRule:
        form, old = self._form, self._original.head if self._original else None
        kind = desk.EXCEPTION if form.overrides else desk.RULE
        key, links = old.key if old else new_key(kind, quote), list(dict.fromkeys(self._links))
        shown = (*_OF_THE_FORM, *desk.typed_properties(kind, self._known.ontology))
        properties = {name: value for name, value in (old.properties if old else {}).items() if name not in shown}
        if form.is_concealed != bool(properties.get(desk.CONCEALED)):
            properties[desk.CONCEALED] = form.is_concealed
        properties = dict(sorted((properties | self._properties).items()))

        def stays(each: Relation) -> bool:
            return each.origin != key or each.type not in desk.RULE_RELATIONS or (each.type, each.target) in links

        kept = [self._requoted(each) for each in self._before if stays(each)]
        new = (Relation(origin=key, type=name, target=to, source=form.document) for name, to in links)
        relations = (*kept, *(each for each in new if each.title not in {own.title for own in kept}))
        # In the document's own words, since what it names may come from elsewhere.
        name = textwrap.shorten(fold_markup(quote), _NAME_CHARACTERS, placeholder=" …") or kind
        head = Entity(key=key, type=kind, name=name, source=form.document, quote=quote, properties=properties)
        # Its names may tell of what has been taken away.
        is_same = old and all(old.properties.get(each) == properties.get(each) for each in ("effect", "value"))
        if old and is_same and len(kept) == len(self._before):
            head = head.model_copy(update={"name": old.name, "aliases": old.aliases, "labels": old.labels})
        return WholeRule(head, relations)

    def _requoted(self, relation: Relation) -> Relation:
        is_gone = relation.quote and not find_quote(relation.quote, self._text)
        return relation.model_copy(update={"quote": None}) if is_gone else relation


def _number(text: str, unit: str) -> float:
    try:
        return typed_number(text, unit)
    except ValueError as error:
        raise FieldProblem(str(error)) from None


def _is_repeated_by(rule: WholeRule, other: WholeRule) -> bool:
    def said(each: WholeRule) -> object:
        links = {(own.type, own.target) for own in each.relations}
        return each.document, each.head.properties, links, fold_markup(each.head.quote or "")

    return rule.head.key != other.head.key and rule.document == other.document and said(rule) == said(other)
