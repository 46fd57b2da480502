"""Turns a form's names into keys, and declares the entities that are new."""

import secrets
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence

from agent.console.editor.choices import Choices, spelling
from agent.console.editor.form import Part, approver_of, bound_of
from agent.console.editor.typed_amounts import typed_unit
from agent.domain.amounts import Interval
from agent.domain.written_facts import entities_in
from agent.drafting.wording import Wording
from agent.language.words import LANGUAGES, words
from agent.review.known_facts import UNKNOWN
from agent.review.sentences import listed
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_NAME_LENGTH, Entity, Fact, Relation, Value
from graph_schema.figures import plain_figure

_NOUNS = {desk.ROLE: "role", desk.ACTION: "action", desk.QUANTITY: "amount", desk.TEAM: "team"}
_NOUNS |= {desk.CONDITION: "condition", desk.SCOPE: "scope"}
_APPROVAL = {"de": "Freigabe durch {}", "fr": "Accord de {}", "it": "Approvazione di {}", "en": "Approval by {}"}
_KEY_CHARACTERS = 40


class FieldProblem(ValueError):
    """Of one field. Its message is a sentence for the reviewer."""


class RuleNames:
    def __init__(self, choices: Choices, used: Sequence[str], language: str) -> None:
        """`used` are the keys that the rule names already. They go before others of the same name."""
        self._choices, self._known, self._language = choices, choices.known, language
        kinds = (desk.MEASURES, desk.APPROVED_BY)
        self._used = [*used, *(end for key in used for kind in kinds for end in self._known.targets(key, kind))]
        self._taken: list[str] = []
        self.declared: list[Fact] = []
        # What is said of each part's names, and those of the notes that must be seen before saving.
        self.notes: dict[Part, list[str]] = defaultdict(list)
        self.near: list[str] = []

    def _find(self, name: str, classes: Sequence[str]) -> str | None:
        if not words(name) or name == UNKNOWN:
            raise FieldProblem("Choose a name, or type a new one.")
        if len(name) > MAX_NAME_LENGTH:
            raise FieldProblem(f"A name has {len(name):,} characters; the limit is {MAX_NAME_LENGTH}.")
        new = (each for each in entities_in(self.declared) if each.type in classes)
        if own := next((each.key for each in new if spelling(each.name) == spelling(name)), None):
            return own
        found = self._choices.called(name, classes)
        if kept := self._kept(found):
            return kept
        if found and not self._choices.is_shared(found[0]):
            raise FieldProblem(
                f"“{name}” is known only from a document that not all readers of this one may read. "
                "The rule would be hidden from them. Type a name of its own for this document."
            )
        return found[0] if found else None

    def entity(self, part: Part, name: str, classes: Sequence[str], **properties: Value) -> str:
        """A new one is of the first of the classes."""
        if key := self._find(name, classes):
            self._taken.append(key)
            if key in self._known.proposed:
                self._note(part, f"“{self._known.name(key)}” is only proposed, and is approved with this rule.")
            if self._known.versions(key) and spelling(self._known.name(key)) != spelling(name):
                self._note(part, f"“{name}” is another name of “{self._known.name(key)}”.")
            return key
        self._note(part, f"“{name}” will be a new {_NOUNS[classes[0]]}.")
        if near := self._choices.near(name, classes):
            others = listed((f"“{each}”" for each in near), "or")
            self.near.append(f"“{name}” is new, and much like {others}. If you mean that, use its name.")
        return self._declare(classes[0], name, properties)

    def quantity(self, part: Part, name: str, unit: str) -> str:
        if not name:
            raise FieldProblem("Name what is measured, such as “Order value” or “Years of service”.")
        given = typed_unit(unit) if unit else None
        if unit and not given:
            raise FieldProblem(f"“{unit[:40]}” is no unit. Use a currency code, {listed(desk.UNITS, 'or')}.")
        if key := self._find(name, [desk.QUANTITY]):
            if given and given != self.unit(key):
                raise FieldProblem(f"“{name}” is measured in {self.unit(key)}, not in {given}. Leave the unit empty.")
        elif not given:
            raise FieldProblem(f"“{name}” is new, so it needs a unit.")
        key = self.entity(part, name, [desk.QUANTITY], unit=given or "")
        self._note(part, f"The unit of “{name}” is {self.unit(key)}.")
        return key

    def unit(self, quantity: str) -> str:
        return str(self._new(quantity, "unit") or self._known.stated(quantity, "unit"))

    def scope(self, name: str, dimension: str) -> str:
        classes = [desk.SCOPE, *self._known.ontology.relations[desk.LIMITED_TO].targets]
        dimension = next((d for d in self._choices.dimensions() if spelling(d) == spelling(dimension)), dimension)
        if key := self._find(name, classes):
            own = str(self._new(key, "dimension") or self._known.dimension(key))
            if dimension and spelling(dimension) != spelling(own):
                raise FieldProblem(f"“{name}” is of the kind “{own}”, not “{dimension[:40]}”. Leave its kind empty.")
        elif not words(dimension) or len(dimension) > MAX_NAME_LENGTH:
            raise FieldProblem(f"“{name}” is new, so say in a word what kind of thing it is, such as site or contract.")
        return self.entity("scopes", name, classes, dimension=dimension.casefold())

    def bound(self, quantity: str, interval: Interval) -> str:
        """The condition that the quantity lies within these bounds."""
        conditions = self._known.keys([desk.CONDITION])
        if key := self._condition(key for key in conditions if bound_of(key, self._known) == (quantity, interval)):
            return key
        ends = {name: value for name, value in interval if value is not None}
        labels = {
            each: f"{self._label(quantity, each)} {_bounds(ends, self.unit(quantity), each)}" for each in LANGUAGES
        }
        return self._declare_condition(labels, desk.MEASURES, quantity, dict(ends))

    def approval(self, approver: str) -> str:
        conditions = self._known.keys([desk.CONDITION])
        if key := self._condition(key for key in conditions if approver_of(key, self._known) == approver):
            return key
        labels = {each: _APPROVAL[each].format(self._label(approver, each)) for each in LANGUAGES}
        return self._declare_condition(labels, desk.APPROVED_BY, approver, {})

    def relate(self, origin: str, kind: str, target: str) -> None:
        relation = Relation(origin=origin, type=kind, target=target, source=self._choices.document)
        if relation not in self.declared:
            self.declared.append(relation)

    def _kept(self, keys: Iterable[str]) -> str | None:
        """The one that the rule names already. If it names several that look alike, each in turn."""
        wanted = set(keys)
        return min((key for key in self._used if key in wanted), key=self._taken.count, default=None)

    def _condition(self, same: Iterable[str]) -> str | None:
        """Rules that share a condition are weighed together, so an existing one is used where it can be."""
        keys = list(same)
        if key := self._kept(keys) or next(filter(self._choices.has_shared_meaning, keys), None):
            self._taken.append(key)
        return key

    def _declare_condition(self, labels: dict[str, str], kind: str, target: str, bounds: dict[str, Value]) -> str:
        labels = {language: textwrap.shorten(label, MAX_NAME_LENGTH) for language, label in labels.items()}
        same = (each for each in entities_in(self.declared) if (each.labels, each.properties) == (labels, bounds))
        key = next((each.key for each in same), None)
        key = key or self._declare(desk.CONDITION, labels[self._language], bounds, labels)
        self.relate(key, kind, target)
        return key

    def _declare(self, kind: str, name: str, properties: dict[str, Value], labels: dict[str, str] | None = None) -> str:
        key, source = new_key(kind, name), self._choices.document
        self.declared.append(
            Entity(key=key, type=kind, name=name, labels=labels or {}, source=source, properties=properties)
        )
        return key

    def _label(self, key: str, language: str) -> str:
        new = (each for each in entities_in(self.declared) if each.key == key)
        if not (entity := next(new, None) or self._choices.shared_version(key)):
            raise FieldProblem(
                f"Not all readers of this document may know of “{self._known.name(key)}”. Choose another."
            )
        return entity.called(language)

    def _new(self, key: str, name: str) -> Value | None:
        return next((each.properties.get(name) for each in entities_in(self.declared) if each.key == key), None)

    def _note(self, part: Part, note: str) -> None:
        if note not in self.notes[part]:
            self.notes[part].append(note)


def new_key(kind: str, name: str) -> str:
    """Its end is random, so it neither meets a hidden key nor tells that there is one."""
    readable = "-".join(words(name))[:_KEY_CHARACTERS].strip("-")
    return f"{kind.lower()}.{readable}-{secrets.token_hex(5)}"


def _bounds(ends: dict[str, float], unit: str, language: str) -> str:
    """Answers call a condition by its name, so it is worded as they word amounts."""
    wording = Wording(language)

    def amount(value: float) -> str:
        number = plain_figure(value)
        if unit not in desk.UNITS:
            return f"{unit} {number}"
        is_one = value == 1 and unit in desk.TIME_UNITS
        return wording.say(f"unit_{unit.removesuffix('s') if is_one else unit}", number=number)

    return ", ".join(wording.say(f"amount_{name}", amount=amount(value)) for name, value in ends.items())
