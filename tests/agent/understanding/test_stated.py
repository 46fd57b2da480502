"""Actions and conditions in a bicycle shop, which shares no word with the samples."""

import pytest

from tests.support.folders import RULES, Folder

REFUND, RENT, LOCK = "May I refund a purchase", "May I rent out a cargo bike", "May I lock a customer account"
GIFT = "May I accept a gift"


@pytest.fixture(scope="module")
def shop(module_site):
    folder = Folder()
    folder.entity("role.clerk", "Role", "Clerk")
    folder.entity("role.chief", "Role", "Shop manager")
    for key, action, condition in (
        ("refund", "Refund a purchase", "Amount of at most CHF 200"),
        ("gift", "Accept a gift|Geschenk annehmen", "Present of at most CHF 200"),
        ("rent", "Rent out a cargo bike", "Valid liability policy"),
        ("lock", "Lock a customer account", "Written complaint"),
        ("export", "Export the customer list", "Safety course completed"),
        ("swap", "Exchange a saddle", "Within 14 days of delivery"),
        ("test", "Test a tandem", "Approval of the line manager"),
        ("sell", "Sell a frame|Rahmen verkaufen", "Frame in the spring catalogue|Rahmen im Frühjahrskatalog"),
        ("weld", "Weld a fork|Gabel schweissen", "In the presence of a mechanic|In Gegenwart eines Mechanikers"),
    ):
        (action, *actions), (condition, *conditions) = action.split("|"), condition.split("|")
        folder.entity(f"act.{key}", "Action", action, aliases=actions)
        folder.entity(f"cond.{key}", "Condition", condition, aliases=conditions)
        quote = f"Clerks may {action.lower()} on this condition: {condition}."
        links = {"GOVERNS": f"act.{key}", "APPLIES_TO": "role.clerk", "REQUIRES": f"cond.{key}"}
        folder.rule(f"rule.{key}", "permit", RULES, quote, **links)
    return module_site(folder)


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        (f"{REFUND} of CHF 150?", "yes"),
        (f"{REFUND} worth CHF 150?", "yes"),
        (f"{REFUND}? It cost only CHF 150.", "yes"),
        (f"{REFUND} of CHF 150 without a receipt?", None),
        (f"{GIFT} worth CHF 150?", "yes"),
        (f"{GIFT} that is worth CHF 450?", "no"),
        (f"I was given a bottle worth CHF 150. {GIFT}?", "yes"),
        ("Darf ich ein Geschenk im Wert von 150 Franken annehmen?", "yes"),
        (f"My budget is CHF 150. {GIFT}?", "conditional"),
        (f"{REFUND} of 450 francs?", "no"),
        (f"{REFUND} of CHF 250,000?", "no"),
        (f"{REFUND} of at most CHF 200,000?", "conditional"),
        (f"{REFUND} worth two thousand francs?", "no"),
        ("May I refund a CHF 12,000 purchase?", "no"),
        (f"{REFUND} of Fr. 80.-?", "yes"),
        (f"{REFUND} of between 50 and 150 francs?", "yes"),
        (f"{REFUND} of CHF 2.000?", "conditional"),
        (f"{REFUND} of CHF 900.000?", "no"),
        (f"{REFUND} of 3 x CHF 150?", "conditional"),
        (f"{REFUND} of 150 euros?", "conditional"),
        (f"{REFUND} of CHF 150 or CHF 450?", "conditional"),
        (f"{REFUND}? The helmet that came with it costs CHF 50.", "conditional"),
        (f"{RENT}? The liability policy is valid.", "yes"),
        (f"{RENT} with a liability policy?", "conditional"),
        ("The saddle was delivered 3 days ago. May I exchange a saddle?", "yes"),
        ("The saddle was delivered 5 weeks ago. May I exchange a saddle?", "no"),
        ("A mechanic is present. May I weld a fork?", "yes"),
        ("A mechanic is present. May I weld a fork tomorrow?", "conditional"),
        ("No mechanic is present. May I weld a fork tomorrow?", "conditional"),
        ("May I weld a fork tomorrow in the presence of a mechanic?", "yes"),
        ("May I weld a fork tomorrow if a mechanic is present?", "yes"),
        ("The frame was delivered 3 days ago. May I exchange a saddle?", "conditional"),
        (f"{RENT} without a liability policy?", "no"),
        ("I have passed the safety course. May I export the customer list?", "yes"),
        ("I have booked the safety course. May I export the customer list?", "conditional"),
        ("May I sell a frame? It is in the spring catalogue.", "yes"),
        ("May I sell a frame if it isn't in the spring catalogue?", "no"),
        ("May I sell a hardtail frame? The hardtail is not in the spring catalogue.", "no"),
        ("Darf ich einen Rahmen verkaufen? Er steht nicht im Frühjahrskatalog.", "no"),
        ("May I weld a fork without a mechanic?", "no"),
        ("Darf ich eine Gabel schweissen, ohne dass ein Mechaniker anwesend ist?", "no"),
        ("Darf ich eine Gabel schweissen, wenn ein Mechaniker anwesend ist?", "yes"),
    ],
)
def test_a_condition_is_settled_only_by_what_is_said(shop, question, verdict):
    assert shop.ask(question, "clerk").verdict == verdict


@pytest.mark.parametrize(
    "question",
    [
        "May I sell a frame? The saddle is in the spring catalogue.",
        "May I sell a frame? I also have a saddle. It is in the spring catalogue.",
        "May I sell a frame? It was in the spring catalogue.",
        "May I sell a frame? It will be in the spring catalogue.",
        "May I sell a frame? Is it in the spring catalogue?",
        "May I sell a frame with a saddle? It is in the spring catalogue.",
        "May I weld a fork? I am not a mechanic.",
        "Darf ich eine Gabel schweissen? Ein Mechaniker war anwesend.",
        "Darf ich eine Gabel schweissen? Der Mechaniker ist dabei, ein Rad zu flicken.",
    ],
)
def test_what_is_said_of_another_thing_or_time_settles_nothing(shop, question):
    assert shop.ask(question, "clerk").verdict not in ("yes", "no")


@pytest.mark.parametrize(
    "question",
    [
        "May I unlock a customer account?",
        "May I lift the lock on a customer account?",
        "May I import the customer list?",
    ],
)
def test_the_reverse_of_an_action_gets_no_verdict(shop, question):
    answer = shop.ask(question, "clerk")
    assert answer.verdict is None and answer.outcome != "answered"


@pytest.mark.parametrize(
    ("reply", "verdict"), [("CHF 2000", "no"), ("It is 2 francs.", "yes"), ("And for Fr. 80.-?", "yes")]
)
def test_an_amount_with_two_readings_is_asked_about(shop, reply, verdict):
    first = shop.ask(f"{REFUND} of CHF 2.000?", "clerk", conversation=reply)
    assert "“CHF 2.000” can be read in two ways" in first.text and first.options
    second = shop.ask(reply, "clerk", conversation=reply)
    assert second.verdict == verdict and "two ways" not in second.text


def test_a_swapped_word_is_pointed_out(shop):
    answer = shop.ask("May I refund a buy?", "clerk")
    assert answer.verdict == "conditional" and "do not speak of “buy”" in answer.text


def test_the_record_says_what_the_confidence_came_from(shop):
    features = shop.audit(shop.ask(f"{LOCK}?", "clerk"))["confidence_features"]
    assert features["plain"] == 1 and features["anchor_margin"] > 0.8


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("My boss said yes", "yes"),
        ("Unfortunately my boss turned it down", "no"),
        ("I think my boss said yes", "conditional"),
    ],
)
def test_a_reply_settles_a_condition_in_other_words_than_its_name(shop, reply, verdict):
    first = shop.ask("May I test a tandem?", "clerk")
    assert shop.ask(reply, "clerk", follows=first.trace_id).verdict == verdict
