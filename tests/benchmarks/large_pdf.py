"""Ingests a generated manual of 650 pages, and fails if the command needs 2 GB or its last page is not found."""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

from tests.benchmarks.targets import Targets
from tests.conftest import pytest_configure
from tests.support.pdfs import HEIGHT, WIDTH, Sheet, pdf, picture, screenshot
from tests.support.site import PROVISO, proviso

PAGES = 650
WORDS = "clerk reader book map desk card fee deposit shelf volume loan return stamp hall chief form week notice"


def prose(generator, sentences):
    text = " ".join(" ".join(generator.choices(WORDS.split(), k=12)).capitalize() + "." for _ in range(sentences))
    return textwrap.fill(text, 95)


def page(number):
    """Prose and steps. Every 5th has a table, every 25th a screenshot, and every 200th is a scan."""
    generator = random.Random(number)
    sheet = Sheet().text(70, 40, "Manual of the library", 8).text(70, 810, f"Page {number} of {PAGES}", 8)
    sheet.text(70, 100, f"{number} Rules for shelf {number}", 14)
    sheet.text(70, 130, prose(generator, 8)).text(70, 250, prose(generator, 8))
    for step in range(1, 4):
        sheet.text(70, 360 + 15 * step, f"{step}. {prose(generator, 1)}".replace("\n", " "))
    if number % 5 == 0:
        sheet.table(440, [["Grade", "UK", "US"], *([f"G{number}-{row}", "25", "25"] for row in range(4))])
    if number % 25 == 0:
        sheet.image(70, 560, 390, 760, screenshot(f"The key of shelf {number} is kept by the porter."))
    if number % 200 == 0:
        return Sheet().image(0, 0, WIDTH, HEIGHT, picture(sheet, WIDTH, HEIGHT, scale=2.5))
    return sheet


def main(targets):
    pytest_configure()  # Keeps it away from the stores that the environment names.
    with tempfile.TemporaryDirectory() as scratch:
        home, docs = Path(scratch, "home"), Path(scratch, "folder/docs")
        docs.mkdir(parents=True)
        (docs / "manual.pdf").write_bytes(pdf(*map(page, range(1, PAGES + 1))))
        try:
            started = time.monotonic()
            subprocess.run([PROVISO, "ingest", docs.parent], env=os.environ | {"PROVISO_HOME": str(home)}, check=True)
            seconds = time.monotonic() - started
            # The stores run on as processes of their own, and do not count.
            peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (
                2**20 if sys.platform == "darwin" else 2**10
            )
            asked = proviso("ask", f"Who keeps the key of shelf {PAGES}?", "--json", home=home)
        finally:
            proviso("stop", home=home)
    is_found = f"shelf {PAGES} is kept by the porter" in json.loads(asked.stdout)["text"]
    targets.check(f"{PAGES} pages in {seconds:.0f} s, peak memory in MB", peak, "under", 2000)
    targets.require("the last screenshot is quoted", is_found)


if __name__ == "__main__":
    with Targets() as stated:
        main(stated)
