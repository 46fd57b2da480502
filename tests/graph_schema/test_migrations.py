from collections import Counter

import pytest
import yaml

from graph_schema.fact_migration import find_breaches, migrate_facts, migrate_records, only_adds
from graph_schema.facts import Entity, Relation
from graph_schema.ontology import Ontology

FIRST = r"""
classes:
  Movie: {properties: {yr: {type: integer}, rating: {values: [G, PG13]}}}
  Person: {}
  Studio: {}
relations:
  MADE_BY: {from: [Movie], to: [Person, Studio]}
"""
OLD = Ontology.define(yaml.safe_load(FIRST))
FACTS = [
    Entity(key="m1", type="Movie", name="Dawn", properties={"rating": "PG13", "yr": 1890}),
    Entity(key="m2", type="Movie", name="Dusk", properties={"yr": 1999}),
    Entity(key="p", type="Person", name="Ann"),
    Entity(key="s", type="Studio", name="Lux"),
    Relation(origin="m1", type="MADE_BY", target="p", source="docs/a.md"),
    Relation(origin="m1", type="MADE_BY", target="s", source="docs/a.md"),
]


def changed(*replacements, steps="", base=FIRST):
    for old, new in replacements:
        assert old in base
        base = base.replace(old, new)
    return Ontology.define(yaml.safe_load(base + (f"version: 2\nmigrations: {{2: [{steps}]}}" if steps else "")))


def breaches(new, facts=FACTS, old=OLD):
    return find_breaches([("", fact) for fact in facts], old, new)


def differences(migrated):
    return {
        before.title: after and (after.type, after.properties)
        for before, after in zip(FACTS, migrated, strict=True)
        if after is not before
    }


CHANGES = {
    "class renamed": (
        [("Person", "Human")],
        "{rename: Person, to: Human}",
        {"Person": 1, "MADE_BY": 1},
        {"p": ("Human", {})},
    ),
    "relation renamed": (
        [("MADE_BY", "SHOT_BY")],
        "{rename: MADE_BY, to: SHOT_BY}",
        {"MADE_BY": 2},
        {"m1 MADE_BY p": ("SHOT_BY", {}), "m1 MADE_BY s": ("SHOT_BY", {})},
    ),
    "property renamed": (
        [("yr:", "year:")],
        "{rename: Movie.yr, to: year}",
        {"Movie": 2},
        {"m1": ("Movie", {"rating": "PG13", "year": 1890}), "m2": ("Movie", {"year": 1999})},
    ),
    "class removed": (
        [("  Studio: {}\n", ""), (", Studio", "")],
        "{remove: Studio}",
        {"Studio": 1, "MADE_BY": 1},
        {"s": None, "m1 MADE_BY s": None},
    ),
    "property removed": (
        [(", rating: {values: [G, PG13]}", "")],
        "{remove: Movie.rating}",
        {"Movie": 1},
        {"m1": ("Movie", {"yr": 1890})},
    ),
    "ends narrowed": ([(", Studio", "")], "{narrow: MADE_BY}", {"MADE_BY": 1}, {"m1 MADE_BY s": None}),
    "range narrowed": (
        [("integer", "integer, min: 1900")],
        "{narrow: Movie.yr}",
        {"Movie": 1},
        {"m1": ("Movie", {"rating": "PG13"})},
    ),
    "identifier narrowed": (
        [("Movie: {", "Movie: {identifier: m2, ")],
        "{narrow: Movie}",
        {"Movie": 1},
        {"m1": None, "m1 MADE_BY p": None, "m1 MADE_BY s": None},
    ),
    "value renamed": (
        [("PG13", "Teen")],
        "{rename: Movie.rating, from: PG13, to: Teen}",
        {"Movie": 1},
        {"m1": ("Movie", {"rating": "Teen", "yr": 1890})},
    ),
    "required and filled": (
        [("{values", "{required: true, values")],
        "{fill: Movie.rating, with: G}",
        {"Movie": 1},
        {"m2": ("Movie", {"rating": "G", "yr": 1999})},
    ),
    "required and narrowed": (
        [("{values", "{required: true, values")],
        "{narrow: Movie.rating}",
        {"Movie": 1},
        {"m2": None},
    ),
}


@pytest.mark.parametrize(("replacements", "step", "effect", "result"), CHANGES.values(), ids=CHANGES)
def test_a_change_is_a_breach_until_it_is_declared(replacements, step, effect, result):
    assert not only_adds(OLD, changed(*replacements))
    (breach,) = breaches(changed(*replacements))
    assert Counter(fact.type for _, fact in breach.facts) == effect
    assert any(offered.split(",")[0] == step.split(",")[0] for offered in breach.steps)

    declared = changed(*replacements, steps=step)
    assert breaches(declared) == []
    migrated = migrate_facts(FACTS, declared, {})
    assert differences(migrated) == result
    kept = [fact for fact in migrated if fact]
    assert migrate_facts(kept, declared, {}) == kept
    assert Ontology.define(declared.as_written()) == declared


@pytest.mark.parametrize(
    "replacement",
    [
        ("Person: {}", "Person: {phrases: [human], properties: {born: {type: date}}}\n  Prize: {}"),
        ("from: [Movie]", "from: [Movie, Studio]"),
    ],
)
def test_additions_need_no_look_at_the_facts(replacement):
    assert only_adds(OLD, changed(replacement))


@pytest.mark.parametrize("replacement", [("integer", "string"), ("integer", "number, min: 0"), ("[G, ", "[")])
def test_a_change_that_every_fact_fits_is_no_breach(replacement):
    assert breaches(changed(replacement)) == []


def test_a_step_of_a_published_version_covers_no_later_change():
    second = changed(("integer", "integer, min: 1800"), steps="{narrow: Movie.yr}")
    again = changed(("integer", "integer, min: 1900"), steps="{narrow: Movie.yr}")
    assert [breach.subject for breach in breaches(again, old=second)] == ["Movie.yr"]


def test_a_record_of_any_age_gets_today_s_names():
    ontology = Ontology.define(
        yaml.safe_load("""
            version: 4
            classes: {Film: {properties: {released: {type: integer}}}}
            migrations:
              2: [{rename: Movie.yr, to: year}, {rename: Movie, to: Film}]
              3: [{rename: Film, to: Picture}, {rename: Picture.year, to: Picture.released}]
              4: [{rename: Picture, to: Film}]
        """)
    )
    records = [
        (True, {"key": "k", "type": kind, name: "1999"})
        for kind in ("Movie", "Picture", "Film")
        for name in ("YR", "year")
    ]
    migrated = migrate_records(records, ontology, {})
    assert [each.record for each in migrated if each.changes] == [{"key": "k", "type": "Film", "released": "1999"}] * 6
    (both,) = migrate_records([(True, {"type": "Movie", "yr": "1", "released": "2"})], ontology, {})
    assert both.properties == {"yr": "1", "released": "2"}


def test_no_migration_drops_a_piece_of_a_rule():
    first = "extends: service-desk\nclasses: {Licence: {}}\nrelations: {REQUIRES: {to: [Licence]}}\n"
    facts = [
        Entity(key="r", type="Rule", name="R", source="docs/a.md", properties={"effect": "permit"}),
        Entity(key="l", type="Licence", name="L"),
        Relation(origin="r", type="REQUIRES", target="l", source="docs/a.md"),
    ]
    new = changed(base="extends: service-desk\n", steps="{remove: Licence}")
    assert migrate_facts(facts, new, {}) == [facts[0], None, facts[2]]
    (breach,) = breaches(new, facts, changed(base=first))
    assert ([fact.title for _, fact in breach.facts], breach.steps) == (
        ["r REQUIRES l"],
        ("{rename: Licence, to: NEW}",),
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (FIRST + "migrations: {2: [{remove: Prize}]}", "`version` must be at least 2"),
        (FIRST + "migrations: [{remove: Prize}]", "under the version that they lead to"),
        (FIRST + "migrations: {1: [remove Prize]}", "written in braces"),
        (FIRST + "migrations: {1: [{rename: Film}]}", "a step is one of"),
        (FIRST + "migrations: {1: [{fill: Movie, with: x}]}", "only a property has values"),
        (FIRST + "migrations: {1: [{remove: Studio}]}", "Studio is defined, but"),
        (FIRST + "migrations: {1: [{remove: Movie.yr}]}", "Movie.yr is defined, but"),
        (FIRST + "migrations: {1: [{rename: Film, to: Moive}]}", "no class or relation Moive"),
        (FIRST + "migrations: {1: [{rename: Movie.y, to: year}]}", "Movie has no property year"),
        (FIRST + "migrations: {1: [{rename: Movie.rating, from: G, to: PG13}]}", "'G' was given up"),
        (FIRST + "migrations: {1: [{rename: Movie.rating, from: X, to: Y}]}", "cannot be 'Y'"),
        (FIRST + "migrations: {1: [{fill: Movie.yr, with: soon}]}", "cannot be 'soon'"),
        ("extends: service-desk\nmigrations: {1: [{rename: Team, to: Role}]}", "Team belongs to the pack"),
        ("extends: service-desk\nmigrations: {1: [{narrow: Rule.valid_until}]}", "belongs to the pack"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_migration_that_makes_no_sense_is_refused(text, reason):
    with pytest.raises(ValueError, match=reason):
        Ontology.define(yaml.safe_load(text))


def test_an_extension_is_written_without_its_pack():
    text = (
        "extends: service-desk\nclasses: {Site: {}, Rule: {properties: {owner: {}}}}\nrelations: {OWNS: {to: [Site]}}"
    )
    ontology = Ontology.define(yaml.safe_load(text))
    assert ontology.as_written()["classes"] == {"Site": {}, "Rule": {"properties": {"owner": {}}}}
    assert Ontology.define(ontology.as_written()) == ontology
