"""A fictional publishing house, with an ontology that no pack has."""

from tests.support.folders import BOARD, Folder

LIST = "docs/list.md"
ONTOLOGY = """
version: 1
classes:
  Person: {phrases: [who, colleague], labels: {de: Person}}
  Book:
    labels: {de: Buch}
    phrases: [title, Bücher]
    identifier: 'BK-\\d+'
    properties:
      pages: {type: integer, phrases: [long], labels: {de: Seiten}}
      published: {type: date, phrases: [came out]}
      binding: {values: [hardback, paperback]}
      illustrated: {type: boolean}
  Genre: {}
  Printer: {phrases: [print shop]}
  City: {phrases: [where, town]}
  Shelf: {}
relations:
  WRITTEN_BY: {from: [Book], to: [Person], phrases: [written by, author, wrote], labels: {de: ist geschrieben von}}
  EDITED_BY: {from: [Book], to: [Person], phrases: [edited by, editor]}
  HAS_GENRE: {from: [Book], to: [Genre], phrases: [belongs to the genre]}
  PRINTED_BY: {from: [Book], to: [Printer], phrases: [printed by], properties: {copies: {type: integer}}}
  BASED_IN: {from: [Printer, Person], to: [City], phrases: [is based in, lives in]}
  REPORTS_TO: {from: [Person], to: [Person], phrases: [reports to, manager], labels: {de: berichtet an}}
  STANDS_ON: {from: [Book], to: [Shelf], phrases: [stands on]}
"""
NAMES = {
    "Person": {
        "ada": "Ada Quill",
        "ben": "Ben Öztürk",
        "cy": "Cy Marlowe",
        "dee": "Dee Marlowe",
        "eve": "Eve Lindqvist",
    },
    "Genre": {"crime": "Crime", "travel": "Travel", "lucerne": "Lucerne"},
    "Printer": {"inkwell": "Inkwell", "platen": "Platen & Sons"},
    "City": {"lucerne": "Lucerne", "sion": "Sion"},
    "Shelf": {"1": "Tier 1", "2": "Tier 2"},
}
# Name, pages, published, binding, author, editor, genre, printer, shelf.
BOOKS = {
    "BK-101": ("Salt Harbour", 320, "2019-03-01", "hardback", "ada", "ben", "crime", "inkwell", "1"),
    "BK-102": ("Night Ferry", 180, "2021-06-15", "paperback", "ada", "cy", "travel", "platen", "2"),
    "BK-103": ("Glass Valley", 540, "2021-11-30", "hardback", "ben", "ada", "crime", "platen", "1"),
    "BK-104": ("Paper Moons", 96, "2023-01-10", "paperback", "cy", "ben", "travel", "inkwell", "2"),
}


def press():
    folder = Folder()
    folder.files["ontology.yaml"] = ONTOLOGY
    folder.state(LIST, "The list of the house. Manuscripts are sent to the post room on the ground floor.")
    folder.state(BOARD, "Plans for next spring.")
    for kind, names in NAMES.items():
        for key, name in names.items():
            folder.entity(f"{kind.lower()}.{key}", kind, name, source=LIST)
    for key, (name, pages, published, binding, *ends) in BOOKS.items():
        more = {"pages": pages, "published": published, "binding": binding, "illustrated": pages < 100}
        folder.entity(key, "Book", name, source=LIST, **more)
        kinds = ("WRITTEN_BY person", "EDITED_BY person", "HAS_GENRE genre", "PRINTED_BY printer", "STANDS_ON shelf")
        for (relation, prefix), end in zip(map(str.split, kinds), ends, strict=True):
            copies = {"copies": pages * 10} if relation == "PRINTED_BY" else {}
            folder.relate(key, relation, f"{prefix}.{end}", LIST, **copies)
    for origin, relation, target in (
        ("printer.inkwell", "BASED_IN", "city.lucerne"),
        ("printer.platen", "BASED_IN", "city.sion"),
        ("person.ada", "BASED_IN", "city.sion"),
        ("person.ada", "REPORTS_TO", "person.ben"),
        ("person.cy", "REPORTS_TO", "person.ben"),
        ("person.ben", "REPORTS_TO", "person.eve"),
    ):
        folder.relate(origin, relation, target, LIST)
    return folder


def press_with_secrets():
    """The board knows of one more book, a pen name, and one more author of a known book."""
    folder = press()
    folder.entity("BK-105", "Book", "Amber Signal", source=BOARD, pages=900, binding="hardback")
    folder.entity("person.ada", "Person", "Nightjar", source=BOARD)
    folder.entity("person.hidden", "Person", "Zed Quill", source=BOARD)
    folder.relate("BK-105", "WRITTEN_BY", "person.ada", BOARD)
    folder.relate("BK-101", "WRITTEN_BY", "person.dee", BOARD)
    return folder
