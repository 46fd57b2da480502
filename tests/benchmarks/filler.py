"""The clinic among synthetic passages and edges, which all of its people may read."""

import csv
import random
import shutil
from collections import Counter
from itertools import accumulate

import numpy as np

from agent.language.words import WORD
from tests.support.folders import CLINIC

# By the group that reads them. Its members read the smaller parts too.
SHARES = {"few": 0.001, "some": 0.099, "most": 0.9}
_SECTIONS, _WORDS, _REAL_WORDS = 10, 40, 0.15
_EDGES_EACH, _TOPICS = 20, 200


def invented(generator):
    return "".join(generator.choice("bdfgklmnprstvz") + generator.choice("aeiou") for _ in range(4)).title()


def write_folder(folder, passages, edges):
    shutil.copytree(CLINIC, folder)
    generator = random.Random(passages)
    documents = _write_documents(folder, passages, generator)
    _write_facts(folder, edges, documents, generator)
    with (folder / "access.yaml").open("a", encoding="utf-8") as access:
        access.writelines(
            f'\n- {{match: "docs/{group}/**", readers: [group:{group}], may_be_empty: true}}\n' for group in SHARES
        )
    people = list(csv.DictReader((folder / "people.csv").read_text(encoding="utf-8").splitlines()))
    for person in people:
        person["groups"] = "|".join(filter(None, [person["groups"], *SHARES]))
    groups = list(SHARES)
    people += [{"email": f"{group}@example.org", "groups": "|".join(groups[: n + 1])} for n, group in enumerate(groups)]
    with (folder / "people.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, people[0])
        writer.writeheader()
        writer.writerows(people)
    return folder


def random_vectors(dimensions):
    """In place of the embedder, which would take hours over the filler. They lie in clusters, as texts' do."""
    generator = np.random.default_rng(0)
    topics = generator.normal(size=(_TOPICS, dimensions))

    def embed(texts):
        vectors = topics[generator.integers(_TOPICS, size=len(texts))] + generator.normal(size=(len(texts), dimensions))
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float16).astype(np.float32)

    return embed


def _write_documents(folder, passages, generator):
    """Some words are the clinic's, as frequent as there, so that a question's terms have long postings."""
    real = Counter(
        word for path in sorted(CLINIC.glob("docs/**/*.md")) for word in WORD.findall(path.read_text("utf-8"))
    )
    zipf = {invented(generator).lower(): 1 / rank for rank in range(1, 20_001)}
    scale = real.total() / sum(zipf.values()) * (1 - _REAL_WORDS) / _REAL_WORDS
    words, weights = [*real, *zipf], list(accumulate([*real.values(), *(scale * each for each in zipf.values())]))
    documents = []
    for group, share in SHARES.items():
        (folder / "docs" / group).mkdir()
        for number in range(round(passages * share / _SECTIONS)):
            sections = (
                f"## {invented(generator)}\n\n{' '.join(generator.choices(words, cum_weights=weights, k=_WORDS))}.\n"
                for _ in range(_SECTIONS)
            )
            documents.append(f"docs/{group}/{number}.md")
            title = f"# {invented(generator)} {invented(generator)}\n"
            (folder / documents[-1]).write_text("\n".join([title, *sections]), encoding="utf-8")
    return documents


def _write_facts(folder, edges, documents, generator):
    counts = {"Procedure": edges // _EDGES_EACH, "Team": edges // _EDGES_EACH // 10}
    entities = [
        f"{kind}{n},{kind},{invented(generator)} {invented(generator)}"
        for kind, count in counts.items()
        for n in range(count)
    ]
    relations = [
        f"Team{team},OWNS,Procedure{n},{documents[n % len(documents)]}"
        for n in range(counts["Procedure"])
        for team in generator.sample(range(counts["Team"]), _EDGES_EACH)
    ]
    (folder / "facts/entities-filler.csv").write_text("\n".join(["key,type,name", *entities]), encoding="utf-8")
    for start in range(0, len(relations), 100_000):
        lines = ["from,type,to,source", *relations[start : start + 100_000]]
        (folder / f"facts/relations-filler-{start}.csv").write_text("\n".join(lines), encoding="utf-8")
