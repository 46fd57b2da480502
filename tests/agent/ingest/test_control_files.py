import pytest

from agent.documents.report import BadFile, IngestReport
from agent.documents.yaml_files import read_yaml
from agent.domain.people import Person
from agent.ingest.facts.fact_files import read_facts
from agent.ingest.people_files import read_people
from agent.ingest.permissions.access_file import read_access

ANN = Person(email="ann@example.org", name="Ann", roles=("r.a", "r.b"), groups=("hr",), language="fr")


@pytest.mark.parametrize(
    "text",
    [
        "email,name,roles,groups,language\nann@example.org,Ann,r.a|r.b,hr,fr\n",
        "sep=;\r\nStaff list;;\r\n\r\nE-Mail; Name;ROLES;Groups;Language;\r\n"
        "Ann@Example.org;Ann;r.a | r.b;HR;fr-CH;\r\n;;;\r\n",
        'language\temail\tgroups\troles\tname\rFR\t"ann@example.org"\thr|\tr.a|r.b\t Ann ',
    ],
)
def test_people_as_spreadsheets_save_them(text):
    report = IngestReport()
    assert read_people(text, {}, report) == {ANN.email: ANN}
    assert report.errors + report.warnings == []


def test_a_bad_or_ambiguous_row_leaves_its_person_out():
    report = IngestReport()
    text = "email,groups\nann@example.org,hr\nann@example.org,\nbob,hr\ncy@example.org,hr,it\ndee@example.org,\n"
    assert list(read_people(text, {}, report)) == ["dee@example.org"]
    assert [error.key for error in report.errors] == ["line 4", "line 5", "ann@example.org"]


def test_an_unclosed_quote_does_not_swallow_the_rest():
    with pytest.raises(BadFile, match="check the quotation marks"):
        read_people('email,name\nann@example.org,"Ann\nbob@example.org,Bob\n', {}, IngestReport())


@pytest.mark.parametrize(
    "pattern", ["docs/hr/**", "docs/hr/", "./docs/hr/*", "docs/HR/**", "docs\\hr\\**", "docs/hr/**/*.md"]
)
def test_a_restriction_holds_however_its_path_is_typed(pattern):
    access = read_access(f"- {{match: 'docs/**', readers: everyone}}\n- {{match: '{pattern}', readers: ['Group: HR']}}")
    assert access.readers("docs/hr/pay.md") == (("group:hr",),)
    assert access.readers("docs/hrm.md") == (("everyone",),)
    assert access.readers("other/a.md") is None


def test_yaml_values_stay_text():
    (record,) = read_facts(
        "facts/a.yaml", "entities: [{key: 007, name:\xa0no, aliases: [1.10, on], source: ./docs/a.md}]"
    )
    assert record.fields == {"key": "007", "name": "no", "aliases": ["1.10", "on"], "source": "docs/a.md"}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("entities: []\nentities: []", "line 2: `entities` stands twice"),
        ("[" * 5000, "nest"),
        ("a: &a [*a]", "nested too deeply"),
        ("a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40)), "more than"),
        (f"a: &a {'x' * 1000}\nb: [{'*a, ' * 50_000}]", "characters"),
        (f"a: &a {{{'x' * 1000}: y}}\nb: [{'{<<: *a}, ' * 25_000}]", "characters"),
        ("a: !!bool maybe", "tags such as !!int are not supported"),
    ],
    ids=["repeated key", "deep", "circular", "aliases", "long value", "merged long key", "tag"],
)
def test_yaml_that_would_lose_data_or_explode_is_refused(text, reason):
    with pytest.raises(BadFile, match=reason):
        read_yaml(text)


def test_a_single_star_does_not_open_a_restricted_subfolder():
    access = read_access("- {match: 'docs/**', readers: [group:hr]}\n- {match: 'docs/*.md', readers: [everyone]}")
    assert (access.readers("docs/a.md"), access.readers("docs/hr/pay.md")) == ((("everyone",),), (("group:hr",),))
