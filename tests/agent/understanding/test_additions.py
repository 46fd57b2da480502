"""Verdict rule 12: what a question adds rules out a plain yes, and what only surrounds it does not."""

import pytest

from agent.domain.answers import ASK_A_HUMAN
from tests.support.folders import Folder
from tests.support.reviews import reviewer

VANS, GEAR = "docs/vans.md", "docs/equipment.md"


def depot():
    folder = Folder()
    folder.entity("role.staff", "Role", "Staff")
    folder.entity("role.clerk", "Role", "Clerk")
    folder.entity("role.chief", "Role", "Chief")
    labels = {"de": "Lieferwagen fahren", "fr": "Conduire la camionnette", "it": "Guidare il furgone"}
    folder.entity("act.drive", "Action", "Drive the van", labels=labels)
    labels = {"de": "Etiketten drucken", "fr": "Imprimer des étiquettes", "it": "Stampare le etichette"}
    folder.entity("act.print", "Action", "Print labels", labels=labels)
    folder.entity("act.update", "Action", "Install updates")
    folder.entity("act.scrap", "Action", "Scrap pallets")
    folder.entity("cond.consent", "Condition", "Written consent")
    staff = {"APPLIES_TO": "role.staff"}
    folder.state(VANS, "## Driving")
    quote = "Staff may drive the van for deliveries, except on motorways."
    folder.rule("rule.drive", "permit", VANS, quote, GOVERNS="act.drive", **staff)
    folder.state(VANS, "## Trailers\n\nNever attach a trailer to the van.")
    folder.state(GEAR, "## Labels")
    folder.rule("rule.print", "permit", GEAR, "Staff may print labels.", GOVERNS="act.print", **staff)
    folder.state(GEAR, "Hazard labels are printed only by the safety officer. Order labels from the stationer.")
    folder.state("docs/verkauf.md", "Preisetiketten darf nur der Verkauf drucken.")
    folder.state("docs/vente.md", "Seule la direction imprime les étiquettes dorées.")
    folder.state(GEAR, "## Pallets")
    quote = "Staff may scrap pallets with written consent."
    folder.rule("rule.scrap", "permit", GEAR, quote, GOVERNS="act.scrap", REQUIRES="cond.consent", **staff)
    folder.state(GEAR, "## Scanner")
    folder.rule("rule.update", "forbid", GEAR, "Do not install updates yourself.", GOVERNS="act.update", **staff)
    folder.state(GEAR, "## Tablet\n\nYou are responsible for applying updates promptly.")
    for role in ("role.clerk", "role.chief"):
        folder.relate(role, "INHERITS", "role.staff", "docs/roles.md")
    folder.state("docs/roles.md", "Clerks and the chief are staff.")
    return folder


@pytest.fixture(scope="module")
def ask(module_site):
    site = module_site(depot())
    # The sentences on special labels do not bear on labels as such, and only a reviewer can say so.
    review = reviewer(site)
    review.reject([item.id for item in review.items(kinds=["restriction"])], "They are about special labels.")
    return lambda text="", **options: site.ask(text, "clerk", **options)


@pytest.mark.parametrize(
    ("question", "added"),
    [
        ("May I drive the van with a trailer?", "with a trailer"),
        ("May I drive the van on motorways?", "on motorways"),
        ("May I drive the van to Spain?", "to Spain"),
        ("May I drive the van abroad?", "abroad"),
        ("May I drive the van after work?", "after work"),
        ("May I drive the van during work?", "during work"),
        ("Can I drive the van barefoot?", "barefoot"),
        ("May I drive the van if my licence is suspended?", "if my licence is suspended"),
        ("My licence is suspended. Can I drive the van anyway?", "My licence is suspended"),
        ("I want to drive the van to my holiday flat. Is that ok?", "to my holiday flat"),
        ("I am in Spain. Can I print labels from here?", "I am in Spain"),
        ("May I have a visitor print labels?", "visitor"),
        ("Can I get my assistant to print labels?", "assistant"),
        ("A friend is moving house. May I print labels for her?", "A friend"),
        ("Can I print labels? I'd be using the shop's printer.", "the shop's printer"),
        ("Darf ich den Lieferwagen fahren? Meine Tochter käme mit.", "Meine Tochter"),
        ("Puis-je imprimer des étiquettes pour le compte du club ?", "pour le compte du club"),
        ("Posso guidare il furgone di notte?", "di notte"),
        ("Can I print 5,000 labels?", "5,000 labels"),
        ("Can I print labels on behalf of a friend?", "on behalf of a friend"),
        ("Can I print hazard labels?", "hazard"),
        ("Can I print labels? I would use my colleague's login.", "my colleague's login"),
        ("It is for my wedding. Can I print labels?", "for my wedding"),
        ("Darf ich den Lieferwagen fahren? Es ist für meinen Umzug.", "für meinen Umzug"),
        ("Puis-je conduire la camionnette ? C'est pour mon frère.", "pour mon frère"),
        ("Posso guidare il furgone? Mi serve per un trasloco.", "per un trasloco"),
        ("Puis-je imprimer des étiquettes dorées ?", "dorées"),
        ("Darf ich Preisetiketten drucken?", "Preisetiketten"),
        ("Darf ich mit dem Ausweis meiner Kollegin den Lieferwagen fahren?", "mit dem Ausweis meiner Kollegin"),
        ("Darf ich die Etiketten drucken lassen?", "lassen"),
        ("Darf ich den Lieferwagen betrunken fahren?", "betrunken"),
        ("Darf ich den Lieferwagen privat fahren?", "privat"),
        ("Darf ich Etiketten für CHF 900 drucken?", "für CHF 900"),
        ("Darf ich den Lieferwagen fahren, um einzukaufen?", "um einzukaufen"),
        ("Puis-je conduire la camionnette pour un déménagement ?", "pour un déménagement"),
        ("Puis-je conduire la camionnette bien que les freins soient usés ?", "les freins soient usés"),
        ("Puis-je faire imprimer des étiquettes ?", "faire imprimer"),
        ("Puis-je imprimer des étiquettes chez moi ?", "chez moi"),
        ("Posso guidare il furgone senza patente?", "senza patente"),
        ("Posso stampare le etichette per conto di Anna?", "per conto di Anna"),
        ("Posso guidare il furgone anche se nevica?", "se nevica"),
    ],
)
def test_an_addition_rules_out_a_plain_yes(ask, question, added):
    answer = ask(question)
    assert answer.verdict is None and answer.ticket is None
    assert added in answer.text.partition("\n")[0]
    assert "Staff may" in answer.text
    assert [each.key for each in answer.options] == [ASK_A_HUMAN]


@pytest.mark.parametrize(
    "question",
    [
        "Good morning, may I drive the van please? Thanks in advance!",
        "hi team quick question can i actually drive the van this afternoon",
        "I'm new here. Our trailer is being painted. May I drive the van?",
        "May I drive the van for deliveries?",
        "A customer has called. May I print labels for her? That would be great.",
        "Darf ich den Lieferwagen fahren? Ich wäre froh um eine Antwort.",
        "Je suis nouvelle ici. Est-ce que je peux conduire la camionnette ?",
        "May I drive the van? It is for deliveries.",
        "Can I print labels? I need them for a customer.",
        "Could you tell me whether I can print labels?",
        "Can you confirm that I may drive the van?",
        "Können Sie mir sagen, ob ich Etiketten drucken darf?",
        "Pouvez-vous me dire si je peux conduire la camionnette ?",
        "Puoi dirmi se posso guidare il furgone?",
        "If you have a second, can I print labels?",
        "Bevor ich es vergesse, darf ich Etiketten drucken?",
        "Si vous avez une minute, puis-je conduire la camionnette ?",
        "Se hai un attimo, posso guidare il furgone?",
        "Darf ich Versandetiketten drucken?",
        "so am i actually allowed to print labels or not",
        "darf ich die etiketten von herrn keller drucken",
        "May I drive the blue van, because the bus is late?",
        "Am I allowed to print labels for Mrs Meier?",
        "Can I print two shipping labels for a customer?",
        "Kurze Frage: Darf ich heute Nachmittag eigentlich den Lieferwagen fahren?",
        "Ich bin neu. Darf ich für einen Kunden neue Etiketten drucken?",
        "Darf ich die Etiketten des Auftrags 4711 drucken?",
        "Bonjour, est-ce que je peux vraiment conduire la camionnette ce matin, s'il vous plaît ?",
        "Puis-je imprimer les étiquettes de la commande 12 pour Mme Roux ?",
        "Ciao, posso guidare il furgone adesso? Grazie mille",
        "Le mie si sono rovinate. Posso stampare le etichette nuove?",
    ],
)
def test_courtesies_background_and_the_object_add_nothing(ask, question):
    assert ask(question).verdict == "yes"


def test_the_passage_on_the_addition_is_quoted_and_the_desk_is_offered(ask):
    answer = ask("May I drive the van with a trailer?", conversation="trailer")
    assert answer.outcome == "answered"
    assert "Never attach a trailer to the van." in answer.text
    assert ask("yes please", conversation="trailer").ticket is not None


def test_with_no_passage_on_it_the_reply_only_asks(ask):
    answer = ask("May I drive the van to Spain?")
    assert (answer.outcome, answer.prompt) == ("clarify", "Shall I pass your question on to the service desk?")
    assert ask(follows=answer.trace_id, choice=ASK_A_HUMAN).ticket is not None


def test_another_verb_gets_the_yes_only_once_the_asker_says_that_it_is_the_action(ask):
    answer = ask("May I manoeuvre the van?")
    assert (answer.verdict, [each.key for each in answer.options]) == (None, ["act.drive"])
    assert ask(follows=answer.trace_id, choice="act.drive").verdict == "yes"


@pytest.mark.parametrize("addition", ["at home", "for a colleague", "with the chief's password", "on the scanner"])
def test_no_addition_lifts_a_no(ask, addition):
    assert ask(f"May I install updates {addition}?").verdict == "no"


@pytest.mark.parametrize("question", ["May a driver drive the van?", "Darf ein Etikettenlieferant Etiketten drucken?"])
def test_a_stranger_whose_name_resembles_the_action_does_not_get_the_askers_yes(ask, question):
    assert ask(question).verdict is None


def test_the_nearest_passages_leave_out_the_permission_for_another_action(ask):
    assert "may scrap pallets" not in ask("May I print labels on wooden crates?").text


@pytest.mark.parametrize("question", ["May I install updates on my tablet?", "May I install tablet updates?"])
def test_a_ban_under_one_heading_is_not_given_for_the_thing_under_the_next(ask, question):
    answer = ask(question)
    assert answer.verdict is None
    assert "applying updates promptly" in answer.text


def test_a_conditional_verdict_says_what_it_has_not_weighed_and_never_ends_in_yes(ask):
    answer = ask("May I scrap pallets in the car park?")
    assert answer.verdict == "conditional"
    assert answer.text.startswith("That is allowed only if “Written consent” applies.\nThis does not take “in the car")
    assert ask(follows=answer.trace_id, choice="yes").verdict is None
    assert ask("May I scrap pallets with written consent?").verdict == "yes"
    assert ask("May I scrap pallets for my neighbour?").verdict is None


def test_the_rule_on_one_verb_is_not_given_where_the_documents_speak_of_the_other(clinic):
    answer = clinic.ask("Darf ich Hilfsmittel für das Lager bestellen?", "mia.steiner")
    assert answer.verdict is None
    assert "Therapeutinnen dürfen Hilfsmittel für das Lager bestellen" in answer.text
