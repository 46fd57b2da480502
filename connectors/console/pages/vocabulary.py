"""Vocabulary: the names that rules are made of, and who holds which role."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Form, Response

from agent.console.unsettled import sentences_by_rule
from agent.console.vocabulary import MOST_ENTRIES, VocabularyView
from agent.domain.vocabulary_changes import WIDER
from agent.errors import NotFound, Refusal
from agent.language.words import LANGUAGES, clean
from agent.review.changes import ReviewChange
from agent.review.entries import entry_of, holders_of, state_of, wider_ones
from agent.review.learned import learned_candidates
from agent.review.merging import verdicts_changed
from agent.review.queue import Queue
from agent.review.reviewing import Review
from agent.review.vocabulary import EntryChange, correct_proposal
from agent.stores.browsing import document_titles
from agent.stores.proposals import proposal_id
from connectors.console.pages import kept_questions
from connectors.console.rendering import redirect
from connectors.console.visits import Field, PageNumber, Prose, Visit, Visiting, Word
from graph_schema import service_desk as desk
from graph_schema.facts import Entity

Chosen = Annotated[list[str], Form(default_factory=list)]

_PAGE_SIZE, _RULES_SHOWN, _OFFERED = 50, 30, 200

router = APIRouter()
router.include_router(kept_questions.router)


def _review(visit: Visit) -> Review:
    return Review(visit.runtime, visit.person, visit.actor)


@router.get("")
def listing(visit: Visiting, kind: Word = "", q: Word = "", page: PageNumber = 1) -> Response:
    if not visit.has_knowledge():
        return visit.page("vocabulary/list", classes=None)
    with visit.snapshot() as snapshot:
        view = VocabularyView(snapshot)
        classes = view.classes()
        # A search goes through all classes.
        kind = "" if q else kind if kind in classes else next(iter(classes), "")
        found = view.found(kind or None, q) if classes else []
        shown = found[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE]
        learned = {proposal_id(each): each for each in learned_candidates(snapshot)}
        return visit.page(
            "vocabulary/list",
            classes=classes,
            kind=kind,
            q=q,
            entries=shown,
            page=page,
            has_more=len(found) > page * _PAGE_SIZE,
            is_cut=len(found) >= MOST_ENTRIES,
            view=view,
            unheld=view.unheld_roles(),
            learned=learned,
            names={each.key: each.name for each in view.named(each.title for each in learned.values())},
        )


@router.get("/entry")
def entry(visit: Visiting, key: Word = "", done: Word = "") -> Response:
    return _entry_page(visit, key, done=done)


def _entry_page(visit: Visit, key: str, refusal: Refusal | None = None, done: str = "", **typed: object) -> Response:
    with _review(visit).view() as reviewer:
        snapshot = reviewer.snapshot
        own, view = entry_of(snapshot, key), VocabularyView(snapshot)
        wider, holders, merged = wider_ones(snapshot, own.type), holders_of(snapshot, own.key), snapshot.holdings.merged
        changes = [each for each in reversed(reviewer.decisions.values()) if each.change]
        others = view.most_like(own.type, own.name, but=own.key)[:_OFFERED]
        rules = view.rules.get(own.key, [])
        values: dict[str, object] = {
            "form": "",
            "name": own.name,
            "aliases": "\n".join(own.aliases),
            "labels": own.labels,
            "holders": holders,
            "emails": "",
            "parents": wider.get(own.key, ()),
        }
        return visit.page(
            "vocabulary/entry",
            refusal,
            entry=own,
            view=view,
            seen=state_of(snapshot, own),
            titles=document_titles(snapshot, [*own.sources, *(each.document for each in rules)]),
            rules=rules,
            rules_shown=_RULES_SHOWN,
            # A new name or place can bring up sentences that were not found before.
            unsettled=sentences_by_rule({each.head.key for each in rules if done}, Queue(reviewer)),
            is_role=own.type == desk.ROLE,
            is_all_staff=own.key in snapshot.holdings.roles and snapshot.holdings.roles[own.key].is_all_staff,
            is_unheld=bool(view.unheld_roles([own.key])),
            has_hierarchy=view.has_rules and own.type in WIDER,
            above=view.named(wider.get(own.key, ())),
            below=view.named(each for each, parents in wider.items() if own.key in parents),
            others=others,
            history=[
                each for each in changes if each.change and merged.get(each.change.key, each.change.key) == own.key
            ],
            done=done,
            **values | typed,
        )


def _decide(visit: Visit, key: str, work_out: Callable[[ReviewChange], None], **typed: object) -> Response:
    """A refused form comes back with what was typed."""
    try:
        outcome = _review(visit).decide(work_out, "")
    except Refusal as refusal:
        return _entry_page(visit, key, refusal, "", **typed)
    return redirect("vocabulary/entry", key=key, done=outcome.ids[0])


@router.post("/names")
def rename(
    visit: Visiting, labels: Chosen, key: Field = "", seen: Field = "", name: Prose = "", aliases: Prose = ""
) -> Response:
    by_language = dict(zip(LANGUAGES, labels, strict=False))

    def work_out(change: ReviewChange) -> None:
        EntryChange(change, key, seen).rename(name, aliases.splitlines(), by_language)

    return _decide(visit, key, work_out, form="names", name=name, aliases=aliases, labels=by_language)


@router.post("/place")
def place(visit: Visiting, parents: Chosen, key: Field = "", seen: Field = "") -> Response:
    chosen = [each for each in map(clean, parents) if each]
    return _decide(visit, key, lambda change: EntryChange(change, key, seen).place(chosen), form="place")


@router.post("/link")
def link(visit: Visiting, holders: Chosen, key: Field = "", seen: Field = "", emails: Prose = "") -> Response:
    def work_out(change: ReviewChange) -> None:
        people = map(visit.assistant.identities.by_email, emails.replace(",", " ").replace(";", " ").split())
        EntryChange(change, key, seen).link([*holders, *(f"user:{each.email}" for each in people)])

    return _decide(visit, key, work_out, form="link", holders=holders, emails=emails)


@router.get("/merge")
def preview_merge(visit: Visiting, key: Word = "", into: Word = "", q: Word = "") -> Response:
    return _merge_page(visit, key, into, q)


def _merge_page(visit: Visit, key: str, into: str, q: str = "", refusal: Refusal | None = None) -> Response:
    with _review(visit).view() as reviewer:
        snapshot, obstacle = reviewer.snapshot, ""
        own, view = entry_of(snapshot, key), VocabularyView(snapshot)
        if not into:
            others = view.most_like(own.type, own.name, own.key, q)[:_OFFERED]
            return visit.page("vocabulary/merge", refusal, entry=own, other=None, others=others, q=q)
        other = entry_of(snapshot, into)
        try:
            EntryChange(ReviewChange(reviewer), own.key).merge(other.key)
        except Refusal as error:
            obstacle = str(error)
        verdicts = [] if obstacle else list(verdicts_changed(snapshot, own.key, other.key))
        values = {"entry": own, "other": other, "view": view, "obstacle": obstacle, "verdicts": verdicts}
        return visit.page("vocabulary/merge", refusal, seen=snapshot.published.generation, **values)


@router.post("/merge")
def merge(visit: Visiting, key: Field = "", into: Field = "", seen: Field = "") -> Response:
    def work_out(change: ReviewChange) -> None:
        if seen != str(change.view.snapshot.published.generation):
            raise Refusal("The knowledge has changed since you looked, so nothing was merged. Look at it again.")
        EntryChange(change, key).merge(into)

    try:
        outcome = _review(visit).decide(work_out, "")
    except Refusal as refusal:
        return _merge_page(visit, key, into, refusal=refusal)
    return redirect("vocabulary/entry", key=into, done=outcome.ids[0])


@router.post("/undo")
def undo(visit: Visiting, key: Field = "", id: Field = "") -> Response:
    try:
        _review(visit).undo([id])
    except Refusal as refusal:
        return _entry_page(visit, key, refusal)
    return redirect("vocabulary/entry", key=key, done="undone")


@router.get("/edit")
def proposal(visit: Visiting, item: Word = "") -> Response:
    return _proposal_page(visit, item)


def _proposal_page(visit: Visit, item_id: str, refusal: Refusal | None = None, **typed: object) -> Response:
    with _review(visit).view() as reviewer:
        item, view = reviewer.item(item_id), VocabularyView(reviewer.snapshot)
        if item.kind not in ("entity", "alias", "phrasing") or not (
            item.facts and isinstance(entity := item.facts[0], Entity)
        ):
            raise NotFound("This is no proposed entity or name.")
        if item.state == "rejected":
            return redirect("review/item", id=item.id)
        if item.decided:
            return redirect("vocabulary/entry", key=entity.key)
        values = {"name": entity.name, "aliases": "\n".join(entity.aliases), "labels": entity.labels, "into": ""}
        return visit.page(
            "vocabulary/edit",
            refusal,
            item=item,
            entity=entity,
            known=next(iter(view.named([entity.key])), None),
            titles=document_titles(reviewer.snapshot, item.documents),
            others=view.most_like(entity.type, entity.name, but=entity.key)[:_OFFERED],
            **values | typed,
        )


@router.post("/edit")
def correct(
    visit: Visiting, labels: Chosen, item: Field = "", name: Prose = "", aliases: Prose = "", into: Field = ""
) -> Response:
    by_language = dict(zip(LANGUAGES, labels, strict=False))

    def work_out(change: ReviewChange) -> None:
        if into:
            change.merge(item, into)
        else:
            correct_proposal(change, item, name, aliases.splitlines(), by_language)

    try:
        outcome = _review(visit).decide(work_out, "")
    except Refusal as refusal:
        typed: dict[str, object] = {"into": into} if into else {"name": name, "aliases": aliases, "labels": by_language}
        return _proposal_page(visit, item, refusal, **typed)
    return redirect("review", done=" ".join(outcome.ids))
