"""Small fictional knowledge folders, built in code."""

from dataclasses import dataclass, field
from pathlib import Path

import yaml

from connectors.cli.demo import SAMPLES

CLINIC = SAMPLES / "clinic"
MACHINERY = SAMPLES / "machinery"
FREIGHT = Path(__file__).parents[1] / "data/freight"
HOTEL = Path(__file__).parents[1] / "data/hotel"

PEOPLE = """email,roles,groups,language
clerk@example.org,role.clerk,,en
chief@example.org,role.chief,board,en
insider@example.org,role.clerk,board,en
both@example.org,role.clerk|role.chief,,en
nobody@example.org,,,en
"""
ACCESS = """- {match: "docs/**", readers: [everyone]}
- {match: "docs/board/**", readers: [group:board], may_be_empty: true}
"""


def access_file(*entries):
    return "".join(f'- {{match: "{match}", readers: [{readers}]}}\n' for match, readers in entries)


@dataclass
class Folder:
    files: dict = field(default_factory=lambda: {"people.csv": PEOPLE, "access.yaml": ACCESS})
    entities: list = field(default_factory=list)
    relations: list = field(default_factory=list)

    def state(self, document, sentence):
        self.files[document] = self.files.get(document, f"# {Path(document).stem.title()}\n") + f"\n{sentence}\n"

    def entity(self, key, kind, name, **more):
        self.entities.append({"key": key, "type": kind, "name": name, **more})

    def relate(self, origin, kind, target, source, **more):
        self.relations.append({"from": origin, "type": kind, "to": target, "source": source, **more})

    def rule(self, key, effect, source, quote, **links):
        """A Rule, or with OVERRIDES an Exception, whose quote is added to its source."""
        self.state(source, quote)
        kind = "Exception" if "OVERRIDES" in links else "Rule"
        self.entity(key, kind, key.partition(".")[2].replace("-", " "), effect=effect, source=source, quote=quote)
        for relation, targets in links.items():
            for target in targets.split():
                self.relate(key, relation, target, source)

    def find(self, key):
        return next(entity for entity in self.entities if entity["key"] == key)

    def write(self, root):
        facts = yaml.safe_dump({"entities": self.entities, "relations": self.relations}, allow_unicode=True)
        (root / "docs").mkdir(parents=True, exist_ok=True)
        for name, content in ({"facts/all.yaml": facts} | self.files).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return root


RULES, EXCEPTIONS, FAULTS, BOARD = "docs/rules.md", "docs/exceptions.md", "docs/faults.md", "docs/board/minutes.md"
MAY_LEND = "May I lend rare books?"


def library():
    """Clerks may not lend rare books, except with a deposit and a reader's card. The chief may."""
    folder = Folder()
    for key, name in (("staff", "Staff"), ("clerk", "Clerk"), ("chief", "Chief librarian")):
        folder.entity(f"role.{key}", "Role", name)
    folder.entity("act.lend", "Action", "Lend rare books", labels={"de": "Seltene Bücher ausleihen"})
    folder.entity("act.shred", "Action", "Shred catalogue cards")
    folder.entity("cond.deposit", "Condition", "Deposit", labels={"de": "Kaution", "fr": "caution", "it": "cauzione"})
    folder.entity("cond.card", "Condition", "Reader card", labels={"de": "Leseausweis"})
    folder.entity("ins.basic", "InsuranceType", "Basic cover")
    folder.entity("ins.full", "InsuranceType", "Full cover")
    for role in ("role.clerk", "role.chief"):
        folder.relate(role, "INHERITS", "role.staff", RULES)
    lend = {"GOVERNS": "act.lend"}
    folder.rule("rule.ban", "forbid", RULES, "Staff must not lend rare books.", APPLIES_TO="role.staff", **lend)
    folder.rule("rule.chief", "permit", RULES, "The chief may lend rare books.", APPLIES_TO="role.chief", **lend)
    folder.rule(
        "exc.secured",
        "permit",
        EXCEPTIONS,
        "Against a deposit and a reader card, old volumes can leave the house.",
        OVERRIDES="rule.ban",
        REQUIRES="cond.deposit cond.card",
    )
    folder.state(FAULTS, "LIB-101 means Vault locked. To reset the vault, turn the brass key twice.")
    folder.entity("err.101", "ErrorCode", "LIB-101", source=FAULTS)
    folder.entity("state.vault", "SystemState", "Vault locked", source=FAULTS)
    folder.entity("proc.reset", "Procedure", "Reset the vault", source=FAULTS)
    folder.entity("team.porters", "Team", "Porters")
    folder.relate("err.101", "INDICATES", "state.vault", FAULTS)
    folder.relate("state.vault", "BLOCKS", "act.lend", FAULTS)
    folder.relate("state.vault", "RESOLVED_BY", "proc.reset", FAULTS)
    folder.relate("team.porters", "OWNS", "proc.reset", FAULTS)
    folder.state("docs/hours.md", "The reading room closes at 18:30 on weekdays.")
    folder.state(BOARD, "The budget for new maps is 7400 francs.")
    return folder


FILM_ONTOLOGY = """
classes:
  Film: {properties: {year: {type: integer}}}
  Person: {}
  Reel: {identifier: 'REEL-\\d+'}
relations:
  DIRECTED_BY: {from: Film, to: Person, phrases: [directed by]}
  EDITED_BY: {from: Film, to: Person, phrases: [edited by]}
  HOLDS: {from: Reel, to: Film, phrases: [holds]}
"""
HELMED, DIRECTOR = "Who helmed Northern Lights?", ("DIRECTED_BY", True, "Person")


def films():
    """An ontology of its own, with two films of one name and more people than a prompt lists."""
    folder, source = Folder({"ontology.yaml": FILM_ONTOLOGY}), "docs/credits.md"
    folder.state(source, "The credits of the season.")
    folder.entity("film.lights", "Film", "Northern Lights", year=1999, source=source)
    folder.entity("reel.12", "Reel", "REEL-12", source=source)
    folder.relate("reel.12", "HOLDS", "film.lights", source)
    for key, name, relation in (("ada", "Ada Quill", "DIRECTED_BY"), ("bo", "Bo Marsh", "EDITED_BY")):
        folder.entity(key, "Person", name)
        folder.relate("film.lights", relation, key, source)
    for key, director in (("film.tide1", "ada"), ("film.tide2", "bo")):
        folder.entity(key, "Film", "Low Tide", source=source)
        folder.relate(key, "DIRECTED_BY", director, source)
    for number in range(300):
        folder.entity(f"extra.{number}", "Person", f"Northern Extra{chr(97 + number % 26)}{chr(97 + number // 26)}")
    return folder
