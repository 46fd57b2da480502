import random

import pytest
import yaml

from agent.documents.yaml_files import read_yaml
from graph_schema.figures import AmbiguousFigure, read_figure, written_figure


@pytest.mark.parametrize(
    ("number", "forms"),
    [
        (5000, ["5000", "5'000", "5’000.–", "5 000", "5\u202f000,00", "5.000,00", "5,000.00", "5000.000"]),
        (1234567.5, ["1.234.567,5", "1,234,567.50", "1'234'567.5"]),
        (0.125, ["0.125", "0,125", ".125"]),
        (-7.5, ["-7,5", "−7.5"]),
    ],
)
def test_a_number_is_read_as_each_country_writes_it(number, forms):
    assert set(map(read_figure, forms)) == {number}


@pytest.mark.parametrize("text", ["5.000", "5,000", "12,345"])
def test_one_with_two_readings_is_refused(text):
    with pytest.raises(AmbiguousFigure):
        read_figure(text)


@pytest.mark.parametrize("text", ["", "-", "000", "5'00", "1,23,4", "1.2.3", "5k", "CHF 5", "1E+06", "nan", "5-10"])
def test_anything_else_is_no_number(text):
    with pytest.raises(ValueError, match="must be a number"):
        read_figure(text)


def test_what_is_written_is_read_back():
    chance = random.Random(1)
    for number in (chance.randrange(-(10**7), 10**7) / 10 ** chance.randrange(13) for _ in range(2000)):
        assert read_figure(read_yaml(yaml.safe_dump([written_figure(number)]))[0]) == number
