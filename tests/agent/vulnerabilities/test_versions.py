import random
from itertools import combinations

import pytest

from agent.vulnerabilities.versions import (
    EXACT,
    PRODUCT_LEVEL,
    RANGE,
    Affected,
    compare,
    matches,
    read_versions,
    write_versions,
)


@pytest.mark.parametrize(
    "ascending",
    [
        "2.4 2.4.9 2.4.10 2.10 10",
        "1.9 2.0-alpha1 2.0-beta9 2.0-beta10 2.0.0.M1 2.0-rc1 2.0rc2 2.0 2.0.1",
        "1.0.2 1.0.2a 1.0.2z 1.0.2za 1.1.1 1.1.1k 3.0.0",
        "8.2 8.2p1 8.2p10 8.3",
        "2.4.48 2.4.49-1ubuntu1 2.4.50",
    ],
)
def test_order(ascending):
    for older, newer in combinations(ascending.split(), 2):
        assert (compare(older, newer), compare(newer, older)) == (-1, 1), (older, newer)


@pytest.mark.parametrize(
    ("pinned", "versions", "precision"),
    [
        ("2.4.49", "2.4.49", EXACT),
        ("V2.4.0", "2.4", EXACT),
        ("5.3.1.RELEASE", "5.3.1", EXACT),
        ("2.4.4", "2.4.49", None),
        ("2.4.50", "2.4.49", None),
        ("2.9.1", ">=2.4.0 <2.12.2", RANGE),
        ("2.12.2", ">=2.4.0 <2.12.2", None),
        ("2.12.2", ">=2.4.0 <=2.12.2", RANGE),
        ("2.4.0", ">2.4.0", None),
        ("2.15.0-rc1", "<2.15.0", RANGE),
        ("2.15", "<2.15.0", None),
        ("1.1.1k", ">=1.1.1 <1.1.1l", RANGE),
        ("1.1.1l", ">=1.1.1 <1.1.1l", None),
        ("1.1.1k", "1.1.1", None),
        ("2.0-beta9", "2.0 update=beta9", EXACT),
        ("2.0-beta8", "2.0 update=beta9", None),
        ("2.0", "2.0 update=beta9", None),
        ("2.0", "2.0 update=-", EXACT),
        ("2.0-rc1", "2.0 update=-", None),
        ("2.0-rc1", "2.0", EXACT),
        ("8.2p1", "<=8.2", RANGE),
        ("2016 cumulative update 8", "2016 update=cumulative_update_8", EXACT),
        ("7", "7 update=sp1", PRODUCT_LEVEL),
        ("2.4.49", "*", PRODUCT_LEVEL),
        ("-", "-", PRODUCT_LEVEL),
        ("", "<2.0", PRODUCT_LEVEL),
        ("latest", "2.4.49", PRODUCT_LEVEL),
        ("2.4", "2.4.49", PRODUCT_LEVEL),
        ("2.4", ">=2.4.17 <2.4.30", PRODUCT_LEVEL),
        ("2.4.3", "<=2.4", PRODUCT_LEVEL),
        ("2.4.x", "2.4.49", PRODUCT_LEVEL),
        ("2.5.x", "2.4.49", None),
        ("2.4.49", "2.4.*", PRODUCT_LEVEL),
        ("2.4.49-1ubuntu1", "2.4.49", PRODUCT_LEVEL),
        ("2.4.49-1", "2.4.49.1", PRODUCT_LEVEL),
        ("1:2.4.49", ">=2.4.0", PRODUCT_LEVEL),
        ("2,4", "<2.3", PRODUCT_LEVEL),
        ("2019", "<15.0.2", PRODUCT_LEVEL),
        ("02.04.2049", "2.4.49", PRODUCT_LEVEL),
        ("2049-04-02", "2.4.49", PRODUCT_LEVEL),
        ("2.3.0 or 2.4.49", "2.4.49", PRODUCT_LEVEL),
        ("2.3.0 - 2.4.50", "2.4.49", PRODUCT_LEVEL),
        ("2.3.0-2.4.50", "2.4.49", PRODUCT_LEVEL),
        ("2.3.0+", "2.4.49", PRODUCT_LEVEL),
        ("1.0.0.5", "<board_1.0.0.4", PRODUCT_LEVEL),
        ("2.4.49", "* | >=2.0 <3 | 2.4.49", EXACT),
    ],
)
def test_precision(pinned, versions, precision):
    assert [match.precision for match in matches(pinned, versions)] == [precision] * bool(precision)


def test_each_pinned_version_is_matched_and_an_unconditional_match_is_preferred():
    found = matches("next | 1.0 | 2.0 | 3.0", "2.0 conditional | >=2.0 <2.1 | 3.0 conditional")
    assert [(match.pinned, match.precision, match.is_conditional) for match in found] == [
        ("2.0", RANGE, False),
        ("3.0", EXACT, True),
        ("next", PRODUCT_LEVEL, False),
    ]


def test_ranges_agree_with_the_order_that_versions_were_built_in():
    chance = random.Random(7)
    suffixes = ["-alpha1", "-beta2", "-beta10", "-rc1", "", "a", "k", "za"]

    def version():
        place = (*(chance.choice([0, 1, 2, 9, 10, 11]) for _ in range(3)), chance.randrange(len(suffixes)))
        return place, ".".join(map(str, place[:3])) + suffixes[place[3]]

    for _ in range(3000):
        (place, pinned), (start, first), (end, last) = version(), version(), version()
        assert compare(pinned, first) == (place > start) - (place < start)
        affected = Affected(bounds=((">=", first), ("<", last)), is_conditional=chance.random() < 0.5)
        assert read_versions(write_versions([affected])) == [affected]
        assert affected.precision(pinned) == (RANGE if start <= place < end else None)


def test_what_cannot_be_compared_is_never_cleared():
    chance = random.Random(11)
    parts = [*"0129", "10", "2031", *".....-_+~:*, ", "rc", "p", "sp", "x", "b", "final", "é", "٣"]
    doubtful = 0
    for _ in range(5000):
        one, other = ("".join(chance.choices(parts, k=chance.randint(1, 6))) for _ in range(2))
        order = compare(one, other)
        assert compare(other, one) == (order and -order)
        if order is None:
            doubtful += 1
            for affected in (Affected(other), *(Affected(bounds=((sign, other),)) for sign in ("<", "<=", ">", ">="))):
                assert affected.precision(one) == PRODUCT_LEVEL, (one, affected)
    assert 1000 < doubtful < 5000
