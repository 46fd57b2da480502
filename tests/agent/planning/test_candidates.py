import pytest

from agent.planning.candidates import PlanCandidate
from graph_schema.plans import Branch, Filter, Pattern, Route, Step

BOOKS = Route("Book", ())
WROTE = Route("Person", (Step("WRITTEN_BY", False, "Book"),))
FILTERS = (Filter("Book", "pages", ">", 300), Filter("Book", "price", "most"))
RELEASED_IDS = {
    "8fff19112153": Pattern((Branch(("person.ada", "person.ben"), WROTE),), BOOKS),
    "f76147b0fe70": Pattern((), BOOKS, FILTERS, "property", "price"),
}


@pytest.mark.parametrize("stored", RELEASED_IDS)
def test_a_pattern_has_the_id_that_earlier_conversations_and_buttons_hold(stored):
    assert PlanCandidate(RELEASED_IDS[stored], "pattern").id == stored
