"""Works out a reviewer's decision on an entry of the vocabulary, or why it cannot be made."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from agent.domain.candidates import stable_key
from agent.domain.readers import all_of
from agent.domain.review_items import State
from agent.domain.role_hierarchy import lineage
from agent.domain.vocabulary_changes import ALL_PEOPLE, ASKERS, WRITTEN, VocabularyChange
from agent.errors import Refusal
from agent.language.words import LANGUAGES, clean, fold, words
from agent.review.changes import ReviewChange
from agent.review.entries import VocabularyEntry, entries, entry_of, holders_of, state_of, wider_ones
from agent.stores.browsing import keys_matching
from agent.stores.decisions import ReviewDecision
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_NAME_LENGTH, Entity
from graph_schema.validation import InvalidFact, as_record, read_entity

_MOST_NAMES, _NAMESAKES = 200, 50
_UNCHANGED = "Nothing was changed, so there is nothing to save."


class EntryChange:
    """Each action takes what a form now says, and adds the difference to the change as one decision."""

    def __init__(self, change: ReviewChange, key: str, seen: str | None = None) -> None:
        """`seen` is the `state_of` the entry that the form showed."""
        self._change, self._snapshot = change, change.view.snapshot
        self._entry = entry_of(self._snapshot, key)
        if seen is not None and seen != state_of(self._snapshot, self._entry):
            raise Refusal("This entry has changed since you opened it, so nothing was saved. Look at it again.")

    def rename(self, name: str, aliases: Iterable[str], labels: Mapping[str, str]) -> None:
        """The old name stays an alias."""
        entry, (name, aliases, labels) = self._entry, _read_names(name, aliases, labels)
        staying = set(map(fold, (name, *aliases, entry.name)))
        added = [each for each in aliases if each not in entry.names or each in entry.labels.values()]
        removed = [each for each in entry.aliases if fold(each) not in staying]
        relabelled = {each: text for each, text in labels.items() if text != entry.labels.get(each, "")}
        name = "" if name == entry.name else name
        for each in filter(None, (name, *added, *relabelled.values())):
            self._check_name(each)
        _validated(entry.versions[0].fact.model_copy(update={"name": name or entry.name}), self._snapshot)
        said = [f"renamed to “{name}”"] * bool(name) + [f"also called “{each}”" for each in added]
        said += ("a name is removed" if entry.is_restricted(each) else f"no longer called “{each}”" for each in removed)
        said += (f"“{text}” in {each}" if text else f"no label in {each}" for each, text in relabelled.items())
        self._decide(said, name=name, added=added, removed=removed, labels=relabelled)

    def place(self, parents: Collection[str]) -> None:
        """The roles that a role is a kind of, or the scopes that a scope lies in."""
        entry, wider = self._entry, wider_ones(self._snapshot, self._entry.type)
        if entry.type not in (desk.ROLE, desk.SCOPE) or not desk.has_rules(self._snapshot.ontology):
            raise Refusal("Only roles and scopes have a hierarchy.")
        verb, before = "a kind of" if entry.type == desk.ROLE else "part of", wider.get(entry.key, set())
        new = [self._alike(key) for key in sorted(set(parents) - before)]
        for parent in new:
            if entry.key in lineage([parent.key], wider):
                raise Refusal(f"“{parent.name}” is itself {verb} “{entry.name}”, so this would go in a circle.")
            if desk.dimension_of(_whole(parent)) != desk.dimension_of(_whole(entry)):
                raise Refusal(f"“{parent.name}” is a scope of another dimension.")
        former = list(entries(self._snapshot, sorted(before - set(parents))).values())
        said = [f"{verb} “{each.name}”" for each in new] + [f"no longer {verb} “{each.name}”" for each in former]
        keys = {"parents": [each.key for each in new], "former_parents": [each.key for each in former]}
        self._decide(said, [*new, *former], "edited", **keys)

    def link(self, holders: Iterable[str]) -> None:
        """Each is `everyone`, `user:EMAIL`, `group:NAME`, or `written:VALUE` for a value in people.csv."""
        if (before := holders_of(self._snapshot, self._entry.key)) is None:
            raise Refusal("Only roles and scopes can be linked to people.")
        wanted = list(dict.fromkeys(map(_read_holder, holders)))
        linked, unlinked = [each for each in wanted if each not in before], [e for e in before if e not in wanted]
        # A person's scopes are private.
        is_role = self._entry.type == desk.ROLE
        said = [f"linked to {_holder_text(each, is_role)}" for each in linked]
        said += (f"no longer linked to {_holder_text(each, is_role)}" for each in unlinked)
        self._decide(said, linked=linked, unlinked=unlinked)

    def merge(self, into: str) -> None:
        """The survivor gets this one's names, rules, relations and people."""
        entry, other, snapshot = self._entry, self._alike(into), self._snapshot
        if differing := _difference(entry, other, snapshot):
            raise Refusal(f"“{entry.name}” and “{other.name}” differ in {differing}, so they are not the same.")
        theirs = [snapshot.readers_of(each.fact.source) for each in other.versions]
        for own in (all_of(snapshot.readers_of(each.fact.source)) for each in entry.versions):
            if not any(all_of(own, each) == own for each in theirs):
                raise Refusal(f"Not all who know of “{entry.name}” may know of “{other.name}”. Merge the other way.")
        wider, pair = wider_ones(snapshot, entry.type), {entry.key, other.key}
        between = lineage({parent for key in pair for parent in wider.get(key, ())} - pair, wider)
        if not between.isdisjoint(pair):
            raise Refusal("Another stands between these two in the hierarchy, so it would go in a circle.")
        self._decide([f"merged into “{other.name}”"], [other], "merged", into=other.key)

    def _alike(self, key: str) -> VocabularyEntry:
        other = entry_of(self._snapshot, key)
        if other.key == self._entry.key:
            raise Refusal("Choose another entry than this one.")
        if other.type != self._entry.type:
            raise Refusal(f"“{other.name}” is of class {other.type}, and this is of class {self._entry.type}.")
        return other

    def _check_name(self, name: str) -> None:
        entry = self._entry
        if entry.is_restricted(name):
            raise Refusal(f"“{name}” comes from a document that not all who know of this entry may read.")
        if name not in entry.names:
            _refuse_namesakes(name, entry.versions[0].fact, self._snapshot)

    def _decide(
        self, said: Sequence[str], others: Sequence[VocabularyEntry] = (), state: State = "edited", **fields: Any
    ) -> None:
        if not said:
            raise Refusal(_UNCHANGED)
        entry, signature = self._entry, self._change.signature
        change = VocabularyChange(key=entry.key, type=entry.type, **fields)
        documents = [document for each in (entry, *others) for document in each.documents]
        if change.into and entry.open_to_all == 1 and (source := entry.versions[0].fact.source):
            # Its name is that document's, whose readers may become fewer.
            documents.append(source)
        decision = ReviewDecision(
            id=stable_key(change.model_dump_json(), str(signature.at)),
            kind="fact",
            state=state,
            signature=signature,
            documents=tuple(dict.fromkeys(documents)),
            summary=f"{entry.type} “{entry.name}”: {', '.join(dict.fromkeys(said))}",
            change=change,
        )
        self._change.made.append(decision)


def correct_proposal(
    change: ReviewChange, item_id: str, name: str, aliases: Iterable[str], labels: Mapping[str, str]
) -> None:
    """Approves a proposed entity or name under other names."""
    item, view = change.changeable(item_id), change.view
    if item.kind not in ("entity", "alias", "phrasing") or not isinstance(entity := item.facts[0], Entity):
        raise Refusal("This is no proposed entity or name.")
    name, aliases, labels = _read_names(name, aliases, labels)
    labels = {language: text for language, text in (entity.labels | labels).items() if text}
    # The document's own word stays, since its other proposals are linked by it. An asker's does not.
    is_learned = item.id in view.proposals and view.proposals[item.id].extractor == ASKERS
    others = dict.fromkeys((*[entity.name] * (not is_learned), *aliases))
    own = {"name": name, "aliases": tuple(each for each in others if each != name), "labels": labels}
    corrected = _validated(entity.model_copy(update=own), view.snapshot)
    for each in (each for each in corrected.names if each not in entity.names):
        _refuse_namesakes(each, entity, view.snapshot)
    change.replace(item, [corrected, *item.facts[1:]])


def _holder_text(holder: str, is_role: bool) -> str:
    kind, _, name = holder.partition(":")
    if holder.startswith(WRITTEN):
        return f"everyone whose {'role' if is_role else 'scope'} in people.csv is “{name}”"
    return {"user": name if is_role else "a person", "group": f"the group {name}"}.get(kind, holder)


def _read_holder(given: str) -> str:
    kind, _, name = (holder := clean(given)).partition(":")
    if holder == ALL_PEOPLE or (name and holder.startswith(WRITTEN)):
        return holder
    if kind not in ("user", "group") or not name:
        raise Refusal(f"{holder[:100]!r} is none of everyone, user:EMAIL, group:NAME and {WRITTEN}VALUE.")
    return holder.lower()


def _read_names(name: str, aliases: Iterable[str], labels: Mapping[str, str]) -> tuple[str, list[str], dict[str, str]]:
    name, aliases = clean(name), list(dict.fromkeys(filter(None, map(clean, aliases))))
    labels = {language: clean(text) for language, text in labels.items() if language in LANGUAGES}
    if not name:
        raise Refusal("It needs a name.")
    if len(aliases) > _MOST_NAMES:
        raise Refusal(f"There are {len(aliases):,} other names; the limit is {_MOST_NAMES}.")
    for each in filter(None, (name, *aliases, *labels.values())):
        if len(each) > MAX_NAME_LENGTH or not words(each):
            raise Refusal(f"“{each[:50]}” is no name: a name has a word, and at most {MAX_NAME_LENGTH} characters.")
    return name, aliases, labels


def _validated(entity: Entity, snapshot: Snapshot) -> Entity:
    try:
        return read_entity(as_record(entity), snapshot.ontology)
    except InvalidFact as error:
        raise Refusal(f"“{entity.name}”: {error}.") from None


def _refuse_namesakes(name: str, entity: Entity, snapshot: Snapshot) -> None:
    """A question would mean both."""
    for other in entries(snapshot, keys_matching(snapshot, name, entity.type, _NAMESAKES)).values():
        if other.key != entity.key and words(name) in map(words, other.names):
            raise Refusal(f"“{name}” is already a name of “{other.name}”. If the two are the same, merge them.")


def _whole(entry: VocabularyEntry) -> Entity:
    return entry.versions[0].fact.model_copy(update={"properties": entry.properties})


def _difference(one: VocabularyEntry, other: VocabularyEntry, snapshot: Snapshot) -> str:
    """What would change its meaning if they were one."""
    ours, theirs = ({name: str(value).casefold() for name, value in each.properties.items()} for each in (one, other))
    if one.type == desk.CONDITION and desk.has_rules(snapshot.ontology):
        if any(ours.get(name) != theirs.get(name) for name in desk.BOUNDS):
            return "their bounds"
        for kind, what in ((desk.MEASURES, "what they measure"), (desk.APPROVED_BY, "who approves")):
            found = (snapshot.relations_at([each.key], [kind], outgoing=True).values() for each in (one, other))
            first, second = ({each.fact.target for each in own} for own in found)
            if first and second and first != second:
                return what
    return next((f"their {name}" for name in sorted(ours.keys() & theirs.keys()) if ours[name] != theirs[name]), "")
