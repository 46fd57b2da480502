"""One form against one reviewer's view: what it says, what it would change, and the decision that saves it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from agent.clock import today
from agent.console.editor.cautions import cautions
from agent.console.editor.choices import Choices
from agent.console.editor.documents import MarkedDocument
from agent.console.editor.drafts import RuleDraft, draft_of
from agent.console.editor.form import RuleForm, form_of
from agent.console.editor.suggestions import likeliest_first, suggest
from agent.console.unsettled import sentences_by_rule
from agent.documents.passages import Passage
from agent.domain.review_items import Item, Kind, State
from agent.domain.standing import ALWAYS
from agent.domain.written_facts import is_rule
from agent.errors import NotFound, Refusal
from agent.extraction.reading.languages import spoken_pieces
from agent.models.search_models import Models
from agent.review.changes import ReviewChange
from agent.review.known_facts import KnownFacts, WholeRule
from agent.review.preview import Preview, preview
from agent.review.queue import Queue
from agent.review.view import ReviewerView
from agent.stores.browsing import document_titles
from graph_schema import service_desk as desk


@dataclass
class ReadBack:
    """A form, read back."""

    draft: RuleDraft
    sentence: str
    # The sentences of what it overrides, and of the proposed rules that saving approves too.
    overridden: list[str]
    along: list[str]
    warnings: list[str]
    # What saving would change, or else why it would be refused. Neither while the draft has problems.
    changes: Preview | None = None
    obstacle: str = ""
    is_unchanged: bool = False


class Decided(NamedTuple):
    state: State
    sentence: str
    # None if it no longer stands.
    rule: WholeRule | None
    # The names of its actions, by key.
    about: dict[str, str]
    # How many sentences may restrict it, and wait in the queue.
    restrictions: int


class Editor:
    def __init__(self, view: ReviewerView) -> None:
        if not desk.has_rules(view.snapshot.ontology):
            raise Refusal("This knowledge has an ontology without rules. The editor needs the pack `service-desk`.")
        self.view, self.known = view, KnownFacts(view.snapshot, view.proposals)

    def title(self, document: str) -> str:
        if not (title := document_titles(self.view.snapshot, [document]).get(document)):
            raise NotFound("There is no such document, or you may not read it.")
        return title

    def text(self, document: str) -> str:
        return self.view.snapshot.folded_texts([document]).get(document, "")

    def marked(self, document: str) -> MarkedDocument:
        rules = (each for each in self.known.rules if each.document == document)
        return MarkedDocument(self.view.snapshot.passages([document]), rules)

    def find(self, rule_id: str) -> WholeRule | None:
        return next((each for each in self.known.rules if rule_id == (each.proposal or each.id)), None)

    def rule(self, rule_id: str) -> WholeRule:
        if not (rule := self.find(rule_id)):
            raise NotFound("This rule has been changed or taken out meanwhile, or you may not read it.")
        return rule

    def rule_of(self, item: Item) -> WholeRule | None:
        """The proposal, or the reviewed rule as it stands now."""
        own = {(fact.title, fact.source) for fact in item.facts[:1]}
        reviewed = (each for each in self.known.rules if not each.proposal and (each.head.key, each.document) in own)
        return self.find(item.id) or (next(reviewed, None) if item.state != "rejected" else None)

    def form_of(self, rule: WholeRule) -> RuleForm:
        form, stale = form_of(rule, self.known), self.stale_item(rule)
        return replace(form, quote=stale.new_quote) if stale and stale.new_quote else form

    def stale_item(self, rule: WholeRule) -> Item | None:
        items = self.view.open.values() if rule.is_stale else ()
        return next((each for each in items if each.kind == "stale" and each.facts[0] == rule.head), None)

    def take_out(self, change: ReviewChange, rule_id: str) -> None:
        rule = self.rule(rule_id)
        change.add(self.item_for(rule, change), "rejected", (), rule.facts)

    def exceptions_to(self, rule: WholeRule) -> list[WholeRule]:
        """The reviewed ones."""
        return [e for e in self.known.rules if rule.head.key in e.targets(desk.OVERRIDES) and not e.proposal]

    def decided(self, ids: Iterable[str]) -> list[Decided]:
        """The rules of these decisions."""
        found, queue = [], Queue(self.view)
        for decision in (self.view.decisions[each] for each in ids if each in self.view.decisions):
            if (facts := decision.facts or decision.confirmed or decision.tombstones) and is_rule(facts[0]):
                rule = next((each for each in self.known.rules if each.head == facts[0] and not each.proposal), None)
                about = self.known.governed([facts[0].title]) if rule else []
                names = {key: self.known.name(key) for key in about}
                waiting = sentences_by_rule([rule.head.key] if rule else [], queue).total()
                found.append(Decided(decision.state, self.known.sentence(facts), rule, names, waiting))
        return found

    def item_for(self, rule: WholeRule, change: ReviewChange) -> Item:
        """A reviewed rule gets an item of its own, so that undoing the decision brings the rule back as it was."""
        if rule.proposal:
            return self.view.item(rule.proposal)
        return self.stale_item(rule) or self.view.as_item("fact", rule.facts, str(change.signature.at))


class Editing:
    def __init__(self, editor: Editor, form: RuleForm) -> None:
        self.form, self._editor, self._known, self._view = form, editor, editor.known, editor.view
        self.title = editor.title(form.document)
        self.original = editor.rule(form.corrects) if form.corrects else None
        if self.original and self.original.document != form.document:
            raise Refusal("A rule stays with its document.")
        self.choices = Choices(self._view.snapshot, self._known, form.document)
        self._document = MarkedDocument(self._view.snapshot.passages([form.document]))
        self.quoted = self._document.quoting(form.quote)
        self.heading = self.quoted[0].passage.heading if self.quoted else self.title
        # A table row is read with its column headings.
        is_row = any(each.piece.kind == "row" for each in self.quoted)
        self.shown = " ".join(each.piece.shown for each in self.quoted) if is_row else form.quote

    @cached_property
    def language(self) -> str:
        pieces = tuple(each.piece for each in self.quoted)
        return spoken_pieces(Passage("", 0, self.heading, "", pieces))[0][1] if pieces else "en"

    @property
    def doubts(self) -> tuple[str, ...]:
        """What extraction was unsure of."""
        return self._view.item(self.original.proposal).doubts if self.original and self.original.proposal else ()

    def around(self) -> tuple[str, str]:
        """The sentences before and after the quote, within its section."""
        sentences = self._document.sentences

        def beside(at: int, step: int) -> str:
            near = sentences[at + step] if 0 <= at + step < len(sentences) else None
            return near.piece.shown if near and near.passage.section == sentences[at].passage.section else ""

        return (beside(self.quoted[0].number, -1), beside(self.quoted[-1].number, 1)) if self.quoted else ("", "")

    def preselect(self) -> None:
        suggest(self.form, self.shown if self.quoted else "", self.heading, self.language, self.choices)

    def targets(self, models: Models) -> list[tuple[WholeRule, str]]:
        """What it can override, each with its sentence. The chosen ones come first, and then the likeliest."""
        known, own = self._known, self.original and self.original.head.key
        rules = {each.head.key: each for each in reversed(known.rules)}
        able = [each for key, each in rules.items() if own not in known.reach([key], desk.OVERRIDES)]
        text = f"{self.heading}: {self.shown}"
        nearest = self._view.snapshot.nearest(models.embed([text])[0]) if able[1:] else []
        ranked = likeliest_first(able, self.form, text, nearest, known)
        ranked.sort(key=lambda each: each.head.key not in self.form.overrides)
        return [(each, known.sentence(each.facts)) for each in ranked]

    @cached_property
    def draft(self) -> RuleDraft:
        return draft_of(self.form, self.original, self.choices, self._editor.text(self.form.document), self.language)

    def read(self, models: Models) -> ReadBack:
        draft, known = self.draft, self._known
        rules = {each.head.key: each for each in reversed(known.rules)}
        reading = ReadBack(
            draft,
            known.sentence(draft.facts),
            [known.sentence(rules[key].facts) for key in draft.rule.targets(desk.OVERRIDES) if key in rules],
            [known.sentence(each.facts) for each in self._along()],
            [*draft.near, *cautions(draft, known, self.language)],
        )
        if not self._view.snapshot.standings().get(self.form.document, ALWAYS).holds_on(today()):
            reading.warnings.append("The document is not in force today, and its rules hold only while it is.")
        if not draft.problems:
            try:
                self.save(change := ReviewChange(self._view))
                change.check()
                reading.changes = preview(change, self._view.snapshot, (), models)
                reading.is_unchanged = not change.made
            except Refusal as refusal:
                reading.obstacle = str(refusal)
        return reading

    def save(self, change: ReviewChange) -> None:
        """The rule's own decision comes first. There is none if a sound, reviewed rule is as it was."""
        draft, original = self.draft, self.original
        if draft.problems:
            raise Refusal(draft.refusal)
        if not original:
            kind: Kind = "exception" if self.form.overrides else "rule"
            change.add(self._view.as_item(kind, draft.facts), "approved", draft.facts)
        elif draft.facts != original.facts:
            change.add(self._editor.item_for(original, change), "edited", draft.facts, original.facts)
        elif original.proposal:
            change.add(self._editor.item_for(original, change), "approved", original.facts)
        elif stale := self._editor.stale_item(original):
            change.approve([stale.id])
        along = self._along()
        for rule in along:
            change.add(self._editor.item_for(rule, change), "approved", rule.facts)
        change.approve_named([*draft.facts, *(fact for rule in along for fact in rule.facts)])

    def _along(self) -> list[WholeRule]:
        """The proposed rules that it overrides, however indirectly."""
        chain = self._known.reach(self.draft.rule.targets(desk.OVERRIDES), desk.OVERRIDES)
        proposed = {each.head.key: each for each in reversed(self._known.rules) if each.proposal}
        return [proposed[key] for key in chain if key in proposed and key not in self._known.reviewed]
