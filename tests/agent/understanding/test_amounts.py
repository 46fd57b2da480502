"""An amount settles a bound only if it lies clearly on one side."""

import pytest

from agent.language.quantities import quantities


@pytest.mark.parametrize(
    ("amount", "bound", "holds"),
    [
        ("CHF 150", "at most CHF 200", True),
        ("200 Franken", "höchstens CHF 200", True),
        ("200 francs", "moins de 200 francs", False),
        ("CHF 1'200", "fino a 200 franchi", False),
        ("199,50 €", "unter 200 Euro", True),
        ("about CHF 195", "at most CHF 200", None),
        ("more than CHF 100", "at most CHF 200", None),
        ("over CHF 300", "at most CHF 200", False),
        ("three days", "within two weeks", True),
        ("30 days", "within 1 month", None),
        ("cinq ans", "3 ans au moins", True),
    ],
)
def test_an_amount_against_a_bound(amount, bound, holds):
    [given], [limit] = quantities(amount), quantities(bound)
    assert limit.is_bound and given.meets(limit) is holds


@pytest.mark.parametrize("text", ["CHF 1.500", "1,500 euros", "1 500 francs", "-5 degrees", "minus 5 Grad", "room 200"])
def test_a_number_that_could_be_misread_is_not_read(text):
    assert quantities(text) == []
