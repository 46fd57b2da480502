from tests.support.folders import MAY_LEND, Folder, library
from tests.support.reviews import candidate, propose, reviewer

CREDITS, WHO = "docs/credits.md", "Who directed Harbour Lights?"
FIRST = """
classes: {Movie: {}, Person: {}, Studio: {}}
relations:
  DIRECTED_BY: {from: [Movie], to: [Person], phrases: [directed]}
  MADE_BY: {from: [Movie], to: [Studio]}
"""
SECOND = """
classes: {Film: {}, Person: {}}
relations: {SHOT_BY: {from: [Film], to: [Person], phrases: [directed]}}
"""
MIGRATION = """
version: 2
migrations:
  2: [{rename: Movie, to: Film}, {rename: DIRECTED_BY, to: SHOT_BY}, {remove: Studio}, {remove: MADE_BY}]
"""


def films(ontology, movie="Movie"):
    folder = Folder()
    folder.files["ontology.yaml"] = ontology
    folder.state(CREDITS, "Ida Marsh directed Harbour Lights for Lux.")
    folder.entity("film.lights", movie, "Harbour Lights")
    folder.entity("film.fog", movie, "Fog")
    folder.entity("person.ida", "Person", "Ida Marsh")
    folder.entity("studio.lux", "Studio", "Lux")
    folder.relate("film.lights", "DIRECTED_BY", "person.ida", CREDITS)
    folder.relate("film.lights", "MADE_BY", "studio.lux", CREDITS)
    return folder


def stored_types(site):
    return sorted(row["type"] for row in site.sql("SELECT type FROM assertions"))


def state(site):
    tables = ("generation, ontology, fact_context FROM published", "* FROM fact_records", "* FROM assertions")
    return [site.sql(f"SELECT {each}") for each in tables]


def test_an_undeclared_change_is_refused_with_its_effect_and_changes_nothing(new_site):
    site = new_site(films(FIRST))
    before = state(site)
    for folder in (films(SECOND), films(SECOND, "Film")):
        report = site.ingest(folder)
        effects = {error.key: error.reason for error in report.errors}
        assert effects.keys() == {"Movie", "Studio", "DIRECTED_BY", "MADE_BY", ""}
        assert "breaks 2 Movie entities" in effects["Movie"] and "{rename: Movie, to: Film}" in effects["Movie"]
        assert "breaks 1 MADE_BY relation," in effects["MADE_BY"] and "`version: 2`" in effects[""]
        assert not report.published and state(site) == before
    mistyped = site.ingest(films(SECOND + MIGRATION.replace("to: Film", "to: Flim"), "Film"))
    assert ["no class or relation Flim" in error.reason for error in mistyped.errors] == [True]
    assert state(site) == before

    folder = films(SECOND)
    folder.files["access.yaml"] = '- {match: "docs/**", readers: [group:board]}'
    assert site.ingest(folder).errors
    assert site.ask(WHO, "clerk").outcome == "escalated" and "Ida Marsh" in site.ask(WHO, "chief").text


def test_a_migration_rewrites_old_files_and_outlasts_its_declaration(new_site):
    site = new_site(films(FIRST))
    added = site.ingest(films(FIRST.replace("Studio: {}", "Studio: {}, Prize: {}")))
    assert added.published and not added.errors

    report = site.ingest(films(SECOND + MIGRATION))
    assert report.errors == [] and stored_types(site) == ["Film", "Film", "Person", "SHOT_BY"]
    notes = [warning.reason for warning in report.warnings if warning.file == "facts/all.yaml"]
    assert "2 facts are rewritten: Movie is Film since version 2" in notes
    assert "1 fact is left out: Studio was removed in version 2" in notes
    assert [entity.key for entity in site.ask(WHO).entities] == ["person.ida"]

    forgotten = site.ingest(films(SECOND + "version: 2"))
    assert (forgotten.errors, forgotten.published) == ([], False)
    for revival, reason in ((FIRST, "at least 2"), (FIRST + "version: 3", "given up cannot be used again")):
        (error,) = site.ingest(films(revival)).errors
        assert reason in error.reason and stored_types(site) == ["Film", "Film", "Person", "SHOT_BY"]

    assert site.ingest(library()).errors == []
    assert site.sql("SELECT ontology FROM published")[0]["ontology"]["migrations"] == {}


def test_a_first_ontology_file_cannot_drop_the_pack_unnoticed(site):
    folder = library()
    for text, reason in (("classes: {Site: {}}", "breaks 2 Rule entities"), ("classes: [", "not valid YAML")):
        folder.files["ontology.yaml"] = text
        assert any(reason in error.reason for error in site.ingest(folder).errors)
        assert site.ask(MAY_LEND, "clerk").verdict == "conditional"


def test_the_review_store_counts_and_is_rewritten_and_an_old_export_revives_nothing(new_site):
    folder, sentence = films(FIRST), "Ida Marsh also directed Fog, Rain and Snow."
    folder.state(CREDITS, sentence)
    site = new_site(folder)
    fog = candidate("relation", CREDITS, sentence, relations=[("film.fog", "DIRECTED_BY", "person.ida")])
    rain, snow = (
        candidate("entity", CREDITS, sentence, {"key": name.lower(), "type": "Movie", "name": name})
        for name in ("Rain", "Snow")
    )
    review, (*approved, _) = reviewer(site), propose(site, fog, rain, snow)
    review.approve(approved)
    old_export = site.command("export").stdout
    assert "key: rain" in old_export and "key: snow" not in old_export
    review.delete("film.lights DIRECTED_BY person.ida", "she only produced it")
    propose(site, snow)

    folder.files["ontology.yaml"] = SECOND
    effects = {error.key: error.reason for error in site.ingest(folder).errors}
    assert "breaks 4 Movie entities (1 approved, 1 proposed in review)" in effects["Movie"]
    folder.files["ontology.yaml"] += MIGRATION
    for facts in ({}, {"facts/all.yaml": old_export}):
        folder.files |= facts
        assert site.ingest(folder).errors == []
        assert stored_types(site) == ["Film", "Film", "Film", "Person", "SHOT_BY"]
        assert site.sql("SELECT origin FROM assertions WHERE type = 'SHOT_BY'") == [{"origin": "film.fog"}]
