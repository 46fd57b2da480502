import re
from datetime import timedelta
from pathlib import Path

import pytest

from agent.errors import Refusal
from connectors.sources.choice import read_declarations
from connectors.sources.declarations import declaration

WIKI = "type: confluence, url: 'https://wiki.example', spaces: HR, user: a@example.org"


def test_the_manuals_example_is_valid_however_it_is_saved_and_survives_being_stored(tmp_path):
    manual = (Path(__file__).parents[3] / "docs/sources.md").read_text(encoding="utf-8")
    text, file = re.search(r"^```yaml\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)[1], tmp_path / "sources.yaml"
    file.write_text(text)
    declared = read_declarations(file)
    assert {each.type for each in declared.values()} == {"folder", "website", "confluence", "sharepoint"}
    assert (declared["docs"].path, declared["wiki"].sync_every) == (tmp_path / "knowledge", timedelta(minutes=30))
    assert {name: declaration(each.model_dump(mode="json")) for name, each in declared.items()} == declared
    file.write_bytes(text.replace("\n", "\r\n").replace("type: sharepoint", "type: SharePoint").encode("utf-16"))
    assert read_declarations(file) == declared


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (f"wiki: {{{WIKI}, token: s3cret}}", "token: Extra inputs"),
        (f"wiki: {{{WIKI}, token_env: s3cret}}", "never the secret itself"),
        (f"wiki: {{{WIKI.replace('https', 'http')}, token_env: T}}", "must start with https://"),
        (f"wiki: {{{WIKI.replace('//', '//me:s3cret@')}, token_env: T}}", "must not hold a user or password"),
        (f"wiki: {{{WIKI}, token_env: T, sync_every: 5}}", "a time such as"),
        (f"wiki: {{{WIKI}, token_env: T, permissions_every: 1d}}", "at least twice"),
        ("cms: {type: website, sitemap: 'https://cms.example/s.xml'}", "readers: Field required"),
        ("cms: {type: website, sitemap: 'https://cms.example/s.xml', readers: staff}", "must be everyone, group:NAME"),
        ("cms: {type: website, sitemap: 'http://cms.example/s.xml', readers: everyone, token_env: T}", "https://"),
        ("share: {type: folder, path: here}", "any other folder needs another name and `readers`"),
        ("docs: {type: folder, path: here, readers: everyone}", "the knowledge folder is named `docs`"),
        ("feeds: {type: folder, path: here, readers: everyone}", "is not `facts` or `feeds`"),
        ("a/b: {type: folder, path: here, readers: everyone}", "small letters"),
        ("wiki: {type: notion}", "one of folder, website, confluence, sharepoint"),
        ("", "each source by its name"),
    ],
)
def test_a_mistake_is_named_and_no_secret_repeated(tmp_path, source, told):
    (file := tmp_path / "sources.yaml").write_text(f"sources:\n  {source}")
    with pytest.raises(Refusal) as refusal:
        read_declarations(file)
    assert told in str(refusal.value) and "s3cret" not in str(refusal.value)
