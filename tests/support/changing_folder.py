"""A knowledge folder with its reviewers' decisions, changed at random in every way that a publication must follow."""

import random
from datetime import UTC, datetime
from itertools import pairwise

import yaml

from agent.domain.review_items import Signature
from agent.domain.vocabulary_changes import VocabularyChange
from agent.stores.decisions import ReviewDecision
from graph_schema.facts import Entity, Relation
from tests.support.folders import ACCESS, library

_ONTOLOGY = """extends: service-desk
classes: {Tool: {properties: {colour: {type: string}}}}
relations: {%s: {from: [Team, Role], to: [Tool, Module]}}
"""
_MIGRATION = "version: 2\nmigrations: {2: [{rename: USES, to: NEEDS}]}\n"
_DOCUMENTS = [f"docs/{name}.md" for name in ("annex", "bindery", "cellar", "depot", "east")]
_FILES = [f"facts/{name}.yaml" for name in ("a", "b", "c")]
_NAMES = ["Brass press", "Night crew", "Glue pot", "Map desk", "Paper lift"]
_SENTENCES = [f"The {one} stands by the {other}." for one, other in pairwise(_NAMES)]
_KEYS = {
    kind: [f"{kind.lower()}.{name}" for name in ("north", "south", "upper")]
    for kind in ("Team", "Tool", "Module", "Role")
}
_ENDS = [("Team", "USES", "Tool"), ("Team", "OWNS", "Module"), ("Role", "USES", "Tool"), ("Role", "INHERITS", "Role")]
_SIGNATURE = Signature(reviewer="ann", at=datetime(2026, 1, 1, tzinfo=UTC), reason="")


class ChangingFolder:
    def __init__(self, seed):
        self._random = random.Random(seed)
        self._texts = {key: self._text() for key in _DOCUMENTS}
        self._deleted, self._readers, self._unreadable = set(), {}, set()
        self._ontology = _ONTOLOGY % "USES"
        # Each with its file.
        self._facts = [self._filed(self._entity(kind, key)) for kind, keys in _KEYS.items() for key in keys]
        self._facts += [self._filed(self._relation()) for _ in range(15)]
        self._slips = []
        self.decisions = []

    def folder(self):
        folder = library()
        folder.files |= {key: text for key, text in self._texts.items() if key not in self._deleted}
        entries = (f"- {{match: {key}, readers: [{own}], may_be_empty: true}}\n" for key, own in self._readers.items())
        folder.files |= {"access.yaml": ACCESS + "".join(entries), "ontology.yaml": self._ontology}
        for path in _FILES:
            own = [fact for file, fact in (*self._slips, *self._facts) if file == path]
            sections = {"entities": [e for e in own if "key" in e], "relations": [e for e in own if "key" not in e]}
            if own:
                folder.files[path] = yaml.safe_dump(sections) + "- [" * (path in self._unreadable)
        return folder

    def change(self):
        """Returns its name."""
        changes = [self._edit, self._delete, self._restrict, self._state, self._restate, self._drop, self._slip]
        change = self._random.choices([*changes, self._break, self._migrate], [*[5] * len(changes), 2, 1])[0]
        change()
        return change.__name__

    def decide(self):
        """Returns the decisions that are made, and the ids of those that are undone."""
        pick = self._random.choice
        if self.decisions and self._random.random() < 0.35:
            self.decisions.remove(undone := pick(self.decisions))
            return [], [undone.id]
        kind = pick(list(_KEYS))
        one, other = self._random.sample(_KEYS[kind], 2)
        fields = pick(
            [
                {"facts": [_as_fact(self._relation())]},
                {"facts": [_as_fact(self._entity(kind, one))]},
                {"tombstones": [_as_fact(pick(self._facts)[1])]},
                {"change": VocabularyChange(key=one, type=kind, name=pick(_NAMES))},
                {"change": VocabularyChange(key=one, type=kind, into=other)},
                {"change": VocabularyChange(key="role.north", type="Role", parents=["role.staff"])},
            ]
        )
        own = {"id": str(self._random.random()), "kind": "fact", "state": "edited", "documents": ()}
        self.decisions.append(ReviewDecision(signature=_SIGNATURE, **own, **fields))
        return self.decisions[-1:], []

    def mend(self):
        """Takes back all of which the outcome depends on what came before."""
        self._deleted, self._unreadable, self._slips = set(), set(), []
        self._facts = list(
            {(str(fact.get("key", fact)), fact.get("source")): (f, fact) for f, fact in self._facts}.values()
        )

    def _edit(self):
        self._texts[self._random.choice(_DOCUMENTS)] = self._text()

    def _delete(self):
        self._deleted ^= {self._random.choice([*_DOCUMENTS, *self._deleted, *self._deleted])}

    def _restrict(self):
        self._readers[self._random.choice(_DOCUMENTS)] = self._random.choice(["everyone", "group:board", "group:night"])

    def _state(self):
        kind = self._random.choice(list(_KEYS))
        fact = self._random.choice([self._relation(), self._entity(kind, self._random.choice(_KEYS[kind]))])
        self._facts.insert(self._random.randrange(len(self._facts)), self._filed(fact))

    def _restate(self):
        place = self._random.randrange(len(self._facts))
        fact = self._facts[place][1]
        new = self._entity(fact["type"], fact["key"]) if "key" in fact else fact | self._grounds()
        self._facts[place] = self._filed(new)

    def _drop(self):
        own = self._random.choice([self._facts, self._slips or self._facts])
        own.remove(self._random.choice(own))

    def _slip(self):
        relation = self._relation()
        slips = [
            relation | {"to": relation["to"][:-1]},
            relation | {"type": "USSE"},
            relation | {"source": "docs/nowhere.md"},
            self._entity("Module", self._random.choice(_KEYS["Tool"])),
            self._entity("Taem", self._random.choice(_KEYS["Team"])),
        ]
        self._slips.append(self._filed(self._random.choice(slips)))

    def _break(self):
        self._unreadable = set() if self._unreadable else {self._random.choice(_FILES)}

    def _migrate(self):
        self._ontology = _ONTOLOGY % "NEEDS" + _MIGRATION

    def _text(self):
        return f"# {self._random.choice(_NAMES)}\n\n{' '.join(self._random.sample(_SENTENCES, 3))}\n"

    def _filed(self, fact):
        return self._random.choice(_FILES), fact

    def _grounds(self):
        source = self._random.choice(_DOCUMENTS)
        quotes = [each for each in _SENTENCES if each in self._texts[source]]
        return {"source": source} | self._random.choice([{}, {}, {"quote": self._random.choice(quotes)}])

    def _entity(self, kind, key):
        colour = {"colour": self._random.choice(["deep red", "pale green"])} if kind == "Tool" else {}
        grounds = self._random.choice([{}, self._grounds(), self._grounds()])
        return {"key": key, "type": kind, "name": self._random.choice(_NAMES), **colour, **grounds}

    def _relation(self):
        origin, kind, target = self._random.choice(_ENDS)
        ends = {"from": self._random.choice(_KEYS[origin]), "to": self._random.choice(_KEYS[target])}
        return {"type": kind, **ends, **self._grounds()}


def _as_fact(fields):
    properties = {"colour": fields["colour"]} if "colour" in fields else {}
    return (Entity if "key" in fields else Relation).model_validate(fields | {"properties": properties})
