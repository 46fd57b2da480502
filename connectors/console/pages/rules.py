"""The rule editor: the rules and documents, one document to select from, and the form."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise, zip_longest
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from starlette.datastructures import FormData

from agent.console.documents import open_document
from agent.console.editor.editing import Editing, Editor
from agent.console.editor.form import CHOSEN, ROWS, TITLES, RuleForm
from agent.console.editor.overview import PAGE_SIZE, progress, reviewed_rules
from agent.console.editor.typed_amounts import COMMON_UNITS
from agent.console.unsettled import sentences_by_rule
from agent.domain.candidates import stable_key
from agent.errors import NotFound, Refusal
from agent.language.words import clean
from agent.review.changes import ReviewChange
from agent.review.ordering import in_order
from agent.review.preview import preview
from agent.review.queue import Queue
from agent.review.reviewing import MAX_REASON_CHARACTERS, Review
from connectors.console.rendering import redirect
from connectors.console.visits import Field, PageNumber, Prose, Visiting, Word
from graph_schema import service_desk as desk

# Where the form was opened from, and where it leads back to.
Origin = Literal["document", "rules", "review"]
# Room for the longest quote, so that one above the limit gets the form's message.
Quote = Annotated[str, Query(max_length=5000)]

_MOST_ROWS = 100
_GONE = "What you were correcting has changed meanwhile. Look at it again, or save this as a further rule."
_UNSEEN = "Nothing is saved yet. Read the warnings, and save again if the rule is right as it is."

router = APIRouter()


class _Pages:
    def __init__(self, visit: Visiting, back: Origin | None = None, item: Word = "", restricted: Word = "") -> None:
        # The place in the queue is an item, or the key of a rule with sentences that may restrict it.
        self.restricted = restricted
        self.visit, self.back, self.item = visit, back or ("review" if item else "document"), item
        self.review = Review(visit.runtime, visit.person, visit.actor)

    @contextmanager
    def editor(self) -> Iterator[Editor]:
        with self.review.view() as view:
            yield Editor(view)

    def page(
        self, template: str, editor: Editor, refusal: Refusal | None = None, done: str = "", **values: Any
    ) -> Response:
        way = {"back": self.back, "item": self.item, "restricted": self.restricted}
        decided = editor.decided(done.split())
        return self.visit.page(f"rules/{template}", refusal, way=way, done=done, decided=decided, **values)

    def document(self, editor: Editor, document: str, refusal: Refusal | None = None, **values: Any) -> Response:
        opened = open_document(editor.view.snapshot, self.visit.runtime.settings, document)
        marked = editor.marked(document)
        starts = marked.starting_points()
        values |= {"sentence": editor.known.sentence, "starts": starts, "starting": set[int]().union(*starts.values())}
        return self.page("document", editor, refusal, document=opened, marked=marked, **values)

    def form(
        self,
        editor: Editor,
        editing: Editing,
        refusal: Refusal | None = None,
        done: str = "",
        is_returned: bool = False,
    ) -> Response:
        choices = editing.choices
        offered = {
            "roles": choices.offered(desk.ROLE),
            "actions": choices.offered(desk.ACTION),
            "quantities": choices.offered(desk.QUANTITY),
            "conditions": choices.offered(desk.CONDITION),
            "approvers": choices.offered(desk.ROLE, desk.TEAM),
            "scopes": choices.offered(*desk.SCOPE_CLASSES),
            "teams": choices.offered(desk.TEAM),
            "dimensions": dict.fromkeys([*choices.dimensions(), "site", "contract"], True),
            "units": dict.fromkeys(COMMON_UNITS, True),
        }
        values = {"offered": offered, "targets": editing.targets(self.visit.runtime.models), "ROWS": ROWS}
        return self.page("form", editor, refusal, done, is_returned=is_returned, **values, **self.reading(editing))

    def reading(self, editing: Editing) -> dict[str, Any]:
        reading = editing.read(self.visit.runtime.models)
        return {"editing": editing, "reading": reading, "seen": _marks(reading.warnings), "TITLES": TITLES}

    def returned(self, form: RuleForm, refusal: Refusal | None = None) -> Response:
        """With all that was typed."""
        with self.editor() as editor:
            if form.corrects and not editor.find(form.corrects):
                form, refusal = replace(form, corrects=""), Refusal(_GONE)
            return self.form(editor, Editing(editor, form), refusal, is_returned=True)

    def following_item(self) -> str:
        """In the queue. Call before the decision."""
        if not self.item:
            return ""
        with self.review.queue() as (queue, demand):
            waiting = [each.id for each in in_order(queue, demand(), with_restrictions=False)]
        return dict(pairwise(waiting)).get(self.item, "")

    def way_back(self, document: str, ids: list[str], following: str) -> Response:
        done = " ".join(ids)
        if self.back == "review" and not ids:
            return redirect("review/item", id=self.item) if self.item else redirect("review")
        if self.back == "review":
            # By way of the sentences that may restrict the rule, if there are any.
            return redirect("review/restrictions", rule=self.restricted, approved=done, done=done, then=following)
        if self.back == "rules":
            return redirect("rules", done=done)
        response = redirect("rules/document", id=document, done=done)
        response.headers["location"] += "#done"
        return response

    def removal(self, rule_id: str, refusal: Refusal | None = None, reason: str = "") -> Response:
        with self.editor() as editor:
            rule = editor.rule(rule_id)
            editor.take_out(change := ReviewChange(editor.view), rule_id)
            changes = preview(change, editor.view.snapshot, (), self.visit.runtime.models)
            values = {"rule": rule, "exceptions": editor.exceptions_to(rule), "sentence": editor.known.sentence}
            values |= {"title": editor.title(rule.document), "reason": reason, "longest": MAX_REASON_CHARACTERS}
            return self.page("remove", editor, refusal, "", rule_id=rule_id, changes=changes, **values)


Pages = Annotated[_Pages, Depends()]


async def _sent(request: Request) -> FormData:
    return await request.form()


Sent = Annotated[FormData, Depends(_sent)]


def _typed(sent: FormData) -> RuleForm:
    def every(name: str) -> list[str]:
        if len(values := sent.getlist(name)) > _MOST_ROWS:
            raise Refusal(f"A rule can have {_MOST_ROWS} parts of each kind.")
        return [clean(str(each)) for each in values]

    def rows(name: str, row: Any) -> list[Any]:
        columns = zip_longest(*(every(f"{name}.{field}") for field in row._fields), fillvalue="")
        given = ({field: text for field, text in zip(row._fields, each, strict=True) if text} for each in columns)
        return [row(**each) for each in given if each.keys() - CHOSEN]

    texts = ("document", "quote", "corrects", "effect", "value", "valid_from", "valid_until", "note")
    fields: dict[str, Any] = {name: clean(str(sent.get(name, ""))) for name in texts}
    fields |= {name: rows(name, row) for name, row in ROWS.items()}
    return RuleForm(overrides=every("overrides"), is_concealed="concealed" in sent, **fields)


def _marks(warnings: list[str]) -> list[str]:
    """The form carries them, and so tells which warnings were shown."""
    return list(map(stable_key, warnings))


@router.get("")
def start(pages: Pages, q: Word = "", page: PageNumber = 1, documents: PageNumber = 1, done: Word = "") -> Response:
    if not pages.visit.has_knowledge():
        return pages.visit.page("rules/start", rules=None)
    with pages.editor() as editor:
        rules, rule_count = reviewed_rules(editor.view.snapshot, editor.known, q, page)
        shelf, document_count = progress(editor.view.snapshot, editor.known, q, documents)
        counts = {"page": rule_count, "documents": document_count}
        values = {"rules": rules, "shelf": shelf, "counts": counts, "at": {"page": page, "documents": documents}}
        unsettled = sentences_by_rule({each.rule.head.key for each in rules}, Queue(editor.view))
        return pages.page("start", editor, None, done, q=q, unsettled=unsettled, PAGE_SIZE=PAGE_SIZE, **values)


@router.get("/document")
def document(pages: Pages, id: Word = "", done: Word = "") -> Response:
    with pages.editor() as editor:
        return pages.document(editor, id, done=done, ticked=[])


@router.get("/new")
def new(
    pages: Pages,
    at: Annotated[list[int], Query(default_factory=list)],
    document: Word = "",
    quote: Quote = "",
    overrides: Word = "",
    like: Word = "",
    back: Origin | None = None,
    done: Word = "",
) -> Response:
    """From a quote, from the numbers of sentences, or `like` a rule that was just saved."""
    with pages.editor() as editor:
        if like:
            editing = Editing(editor, replace(editor.form_of(editor.rule(like)), corrects=""))
            return pages.form(editor, editing, done=done)
        try:
            quote = clean(quote) or editor.marked(document).selection(at, editor.text(document))
        except Refusal as refusal:
            return pages.document(editor, document, refusal, ticked=at)
        editing = Editing(editor, RuleForm(document, quote, overrides=[overrides] if overrides else []))
        editing.preselect()
        if overrides and not back:
            pages.back, pages.restricted = "review", overrides
        return pages.form(editor, editing)


@router.get("/edit")
def edit(pages: Pages, rule: Word = "") -> Response:
    with pages.editor() as editor:
        found = editor.rule(rule) if rule else editor.rule_of(editor.view.item(pages.item))
        if not found:
            raise NotFound("This item holds no rule that stands or is proposed, so there is nothing to correct here.")
        return pages.form(editor, Editing(editor, editor.form_of(found)))


@router.post("/check")
def check(pages: Pages, sent: Sent) -> Response:
    return pages.returned(_typed(sent))


@router.post("/reading")
def reading(pages: Pages, sent: Sent) -> Response:
    """The parts of the form's page that change as one types."""
    with pages.editor() as editor:
        return pages.visit.page("rules/live", **pages.reading(Editing(editor, _typed(sent))))


@router.post("/save")
def save(pages: Pages, sent: Sent, then: Field = "") -> Response:
    form, following = _typed(sent), pages.following_item()
    try:
        with pages.editor() as editor:
            editing = Editing(editor, form)
            read = editing.read(pages.visit.runtime.models)
        if read.draft.problems or read.obstacle:
            raise Refusal(read.draft.refusal or read.obstacle)
        if not (read.is_unchanged or set(_marks(read.warnings)) <= set(sent.getlist("seen"))):
            raise Refusal(_UNSEEN)
        ids = [] if read.is_unchanged else pages.review.decide(lambda change: _save(change, form), form.note).ids
    except Refusal as refusal:
        return pages.returned(form, refusal)
    if then == "another":
        with pages.editor() as editor:
            saved = next((each.rule.id for each in editor.decided(ids[:1]) if each.rule), form.corrects)
        return redirect("rules/new", like=saved, done=" ".join(ids), back=pages.back, restricted=pages.restricted)
    return pages.way_back(form.document, ids, following)


def _save(change: ReviewChange, form: RuleForm) -> None:
    Editing(Editor(change.view), form).save(change)


@router.get("/remove")
def removal(pages: Pages, rule: Word = "") -> Response:
    return pages.removal(rule)


@router.post("/remove")
def remove(pages: Pages, rule: Field = "", document: Field = "", reason: Prose = "") -> Response:
    following = pages.following_item()
    try:
        if not clean(reason):
            raise Refusal("Give a reason: it tells the next reviewer why this must stay out.")
        outcome = pages.review.decide(lambda change: Editor(change.view).take_out(change, rule), reason)
    except Refusal as refusal:
        return pages.removal(rule, refusal, reason)
    return pages.way_back(document, outcome.ids, following)


@router.post("/undo")
def undo(pages: Pages, ids: Prose = "", document: Field = "") -> Response:
    pages.review.undo(ids.split() or [""])
    return redirect("rules/document", id=document) if document else redirect("rules")
