"""Writes this release's dump into releases/: `python -m tests.deploy.release_dump`. A released one is never remade."""

import os
import tempfile
from contextlib import closing
from importlib import metadata
from pathlib import Path

from tests.support.dumps import dump
from tests.support.folders import MAY_LEND
from tests.support.reviews import propose, reviewer, secured, unexcepted
from tests.support.site import Site, run_command

RELEASES = Path(__file__).with_name("releases")


def fill(site):
    """The exception stands in no facts file, so a conditional verdict rests on the review decision alone."""
    assert site.ingest(unexcepted()).errors == []
    reviewer(site).approve(propose(site, secured()), "As the handbook says.")
    assert site.ask(MAY_LEND, "clerk").verdict == "conditional"
    assert site.ask("Who owns the moon?", "clerk").ticket.id == "T-1"


def main():
    os.environ["PROVISO_EXTRACTION"] = "false"
    RELEASES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        # Named, so that no setting of the developer's can point this at real stores.
        stores = {"home": home, "database_url": None, "neo4j_uri": None}
        try:
            with closing(Site(**stores)) as site:
                fill(site)
                dump(site.runtime.database.url(), RELEASES / f"{metadata.version('proviso')}.dump")
        finally:
            run_command("stop", home=home)


if __name__ == "__main__":
    main()
