"""The part of `scale` that changes one document, and one permission, while people ask."""

import gc
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from unittest import mock

from agent.errors import ProvisoError
from agent.ingest.sync.publishing import _Publication
from tests.support.site import proviso

_numbers = count()


def edit(folder, document):
    with (folder / document).open("a", encoding="utf-8") as text:
        text.write("\nThis section was revised.\n")


def revoke(folder, document):
    """All of the clinic's people lose it."""
    with (folder / "access.yaml").open("a", encoding="utf-8") as access:
        access.write(f"\n- {{match: {document}, readers: [user:most@example.org]}}\n")


def filler_documents(number):
    return [f"docs/most/{next(_numbers)}.md" for _ in range(number)]


def command_seconds(site, folder):
    """In a process of its own, from its start to its end. It reads every file to see which has changed."""
    started = time.monotonic()
    done = proviso("ingest", folder, **site.settings)
    assert done.returncode == 0 and "Published generation" in done.stdout, done.stdout + done.stderr
    return time.monotonic() - started


def publication_seconds(site, folder):
    """How long other publications would have to wait."""
    run, spent = _Publication.run, []

    def timed(*arguments):
        started = time.monotonic()
        report = run(*arguments)
        spent.append(time.monotonic() - started)
        return report

    with mock.patch.object(_Publication, "run", timed):
        assert site.ingest(folder).published
    return sum(spent)


def compare_changes(targets, engine, small, large, questions):
    """`questions` are texts with their askers."""
    folders = [(site, site.settings["home"] / "knowledge") for site in (small, large)]
    for what, change in (("a changed document", edit), ("a changed permission", revoke)):
        for part, seconds, runs in (("its publication", publication_seconds, 7), ("the command", command_seconds, 3)):
            pairs = [
                [change(folder, document) or seconds(site, folder) for site, folder in folders]
                for document in filler_documents(runs)
            ]
            tenth, whole = map(statistics.median, zip(*pairs, strict=True))
            targets.check(f"{engine}, {what}, {part}, {whole:.2f} s against {tenth:.2f} s", whole / tenth, "at most", 2)
    ask_meanwhile(targets, engine, *folders[1], questions)


def ask_meanwhile(targets, engine, site, folder, questions):
    def asked(text, person):
        started = time.monotonic()
        try:
            answer = site.ask(text, person, opens_ticket=False)
        except ProvisoError:
            return None, time.monotonic() - started
        return (answer.outcome, answer.verdict), time.monotonic() - started

    for question in questions:  # Loads the models.
        asked(*question)
    # As `serve` does. Else a question could wait for a collection of all that the first ingest has left here.
    gc.collect()
    gc.freeze()
    # To lose a part of what everyone reads is the hardest case.
    (folder / (notice := f"docs/notice-{engine}.md")).write_text("# Notice\n\nThe lift is repainted.", encoding="utf-8")
    site.ingest(folder)
    # Just after a publication, so that the slowest has had to fill a new generation's caches too.
    usual = {question: asked(*question) for question in questions}
    meanwhile = []
    with ThreadPoolExecutor(1) as pool:
        for change, document in zip((edit, revoke, revoke), (*filler_documents(2), notice), strict=True):
            change(folder, document)
            ingest, asking = pool.submit(command_seconds, site, folder), cycle(questions)
            while not ingest.done():
                meanwhile.append((question := next(asking), *asked(*question)))
            ingest.result()
    differing = sum(result is None or result != usual[question][0] for question, result, _ in meanwhile)
    targets.check(f"{engine}, of {len(meanwhile)} questions meanwhile, refused or changed", differing, "at most", 0)
    slowest, before = max(seconds for *_, seconds in meanwhile), max(seconds for _, seconds in usual.values())
    what = f"{engine}, the slowest question meanwhile, {slowest:.2f} s against {before:.2f} s with no ingest"
    targets.check(what, slowest / before, "at most", 3)
