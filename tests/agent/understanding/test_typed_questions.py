"""Duties, values, approvals, amounts, scopes and days, read without a chat model."""

import pytest

from tests.support.nursery import nursery

RENT, BOOTS, PEAT = "May I rent machinery", "How much is the boot allowance", "Was I allowed to sell peat"


@pytest.fixture(scope="module")
def site(module_site):
    return module_site(nursery())


def gist(answer):
    """The value, the approvers or the verdict; "day", "currency" or "amount" if that is asked back; else None."""
    if answer.value:
        return answer.value.amount
    if answer.outcome == "clarify":
        signs = {"14": "day", "dollars": "currency", "one more detail": "amount"}
        return next((asked for sign, asked in signs.items() if sign in answer.text), None)
    return answer.verdict or [each.key for each in answer.entities] or None


def misread(site, expected, person="gardener"):
    answers = {text: site.ask(text, person, opens_ticket=False) for text in expected}
    return "\n".join(f"{text} {each.text[:200]!r}" for text, each in answers.items() if gist(each) != expected[text])


def test_a_duty(site):
    required = (
        "Do I have to wear gloves?",
        "Is it mandatory to wear gloves?",
        "Are gloves required?",
        "Do I need gloves?",
        "Can you tell me if I have to wear gloves?",
        "Must florists wear gloves?",
        "Muss ich Handschuhe tragen?",
        "Sind Handschuhe Pflicht?",
        "Dois-je porter des gants ?",
        "Est-ce qu'il faut porter des gants ?",
        "Est-il obligatoire de porter des gants ?",
        "Devo indossare i guanti?",
        "È obbligatorio indossare i guanti?",
        "Do I need to hand in a trip log for a 120 km trip?",
    )
    waived = (
        "Muss ich für eine Fahrt von 20 km das Fahrtenbuch abgeben?",
        "The trip was 30 km. Must I submit a trip log?",
    )
    assert not misread(site, dict.fromkeys(required, "yes") | dict.fromkeys(waived, "no"))


def test_a_one_after_an_amount_is_no_part_of_it(site):
    asked = "The trip was {} one way. Must I submit a trip log?"
    assert not misread(site, {asked.format("80 km"): "yes", asked.format("30km"): "no"})


def test_the_approver_of_a_neighbouring_action_is_not_named(site):
    expected = {"Who has to approve renting machinery?": ["role.owner"]}
    others = ("Who has to approve repairing machinery?", "Who has to approve scrapping machinery?")
    assert not misread(site, expected | dict.fromkeys(others))


def test_one_kind_never_answers_for_another(site):
    questions = (
        "Do I have to rent machinery?",
        "Do I have to sell peat",
        "Muss ich Torf verkaufen?",
        "Dois-je amener un chien ?",
        "May I wear gloves?",
        "Posso indossare i guanti?",
        "Can I skip wearing gloves?",
        "Do I have to avoid wearing gloves?",
        "Do I have to pay for gloves?",
        "Do I need a licence to wear gloves?",
        "Where do I have to submit a trip log?",
        "When do I have to submit a trip log?",
    )
    assert not misread(site, dict.fromkeys(questions))


@pytest.mark.parametrize(
    "question",
    [
        "Don't I have to wear gloves?",
        "Muss ich keine Handschuhe tragen?",
        "Why do I have to wear gloves?",
        "Why can't I sell peat?",
        "Warum darf ich keinen Torf verkaufen?",
        "Pourquoi je ne peux pas vendre de la tourbe ?",
        "Perché non posso vendere torba?",
    ],
)
def test_a_turned_question_gets_no_bare_yes_or_no(site, question):
    answer = site.ask(question, "gardener")
    assert answer.verdict and answer.text.split()[0].strip(",.") not in ("Yes", "No", "Ja", "Nein", "Non.", "Oui", "Sì")


def test_amounts(site):
    expected = {
        f"{RENT} for 250 euros?": "yes",
        f"{RENT} for exactly 300?": "yes",
        f"{RENT} for 12k?": "no",
        f"{RENT} for between 100 and 200 euros?": "yes",
        f"{RENT} for more than 4'500?": "no",
        f"{RENT} for EUR 200 per day?": "conditional",
        f"{RENT} for 200 dollars?": "currency",
        f"{RENT} for 200 customers?": "conditional",
        f"{RENT} for EUR 200 or EUR 9000?": "conditional",
        f"{RENT} for EUR 200 for my brother?": None,
        f"{RENT}, 3 diggers at EUR 2000 each?": "no",
        f"My budget is EUR 100. {RENT}?": "amount",
        f"Last week I already spent EUR 100. {RENT}?": "amount",
        f"It costs 150 €. {RENT}?": "yes",
        f"{RENT} worth EUR 150?": "yes",
        f"{RENT}? It comes to 150.": "yes",
        f"{RENT} for EUR 150 including VAT?": "yes",
        f"{RENT}? It doesn't cost more than EUR 150.": "yes",
        f"{RENT} for EUR 900 without the proprietor's consent?": "no",
        f"The proprietor has signed off. {RENT} for EUR 900?": "yes",
        f"The proprietor approves up to EUR 100. {RENT}?": "amount",
        "Darf ich eine Maschine für 15'000 mieten?": "no",
        "Darf ich für 280 Euro eine Maschine mieten?": "yes",
        "Puis-je louer une machine pour 5 000 euros ?": "no",
        "Posso noleggiare un macchinario da 120 euro?": "yes",
        "Must I submit a trip log for a long trip?": "conditional",
    }
    assert not misread(site, expected)


def test_who_approves(site):
    questions = (
        "Who must approve if I rent machinery for EUR 900?",
        "Do I need approval to rent machinery for 900 euros?",
        "I want to rent machinery for EUR 900. Whose approval do I need?",
        "Wer muss zustimmen, wenn ich für 900 Euro Maschinen miete?",
        "Brauche ich eine Genehmigung, um Maschinen für 900 Euro zu mieten?",
        "Qui doit approuver si je loue une machine pour 900 euros ?",
        "Faut-il une autorisation pour louer une machine à 900 euros ?",
        "Chi deve approvare se voglio noleggiare un macchinario per 900 euro?",
        "Mi serve un'autorizzazione per noleggiare un macchinario da 900 euro?",
    )
    assert not misread(site, {each: ["role.owner"] for each in questions})
    answer = site.ask("Do I need approval to rent machinery for 90 euros?", "gardener")
    assert (answer.outcome, answer.verdict, answer.entities) == ("answered", None, [])


def test_values(site):
    expected = {
        f"{BOOTS}?": 90,
        "What is the boot allowance?": 90,
        "How much do I get for boots?": 90,
        "Wie hoch ist das Stiefelgeld?": 90,
        "Wie viel bekomme ich für Stiefel?": 90,
        "Quel est le montant de l'indemnité de bottes ?": 90,
        "Quanto mi spetta per gli stivali?": 90,
        "How many study days do I have?": 5,
        "How many study days do florists get?": 4,
        "I have been here for 2 years. How many study days do I get?": 3,
        "I am 5 years older than my sister. How many study days do I get?": 5,
        "Combien de jours d'étude ai-je par an ?": 5,
        "Quanti giorni di studio ho?": 5,
        "How many study days can be carried over?": None,
        "How many study days do I have left?": None,
        "How many study days do I get per month?": None,
        "How many sick days do I have?": None,
        "How many boots do I get?": None,
        "Is there a boot allowance?": 90,
        "How much do I get for study?": None,
        "What is a boot?": None,
        "How long is a boot?": None,
        "How much do boots cost?": None,
        "How much is the jacket allowance?": None,
        "Wie hoch ist das Reitstiefelgeld?": None,
    }
    assert not misread(site, expected)


def test_only_a_scope_that_the_case_is_in_counts(site):
    expected = {
        f"I work in Graz. {BOOTS}?": 110,
        f"{BOOTS} in Graz?": 110,
        "Ich arbeite jetzt in Graz. Darf ich einen Hund mitbringen?": "yes",
        "Je suis muté à Graz. Puis-je amener un chien ?": "yes",
        "Lavoro a Graz. Posso portare un cane?": "yes",
        "May I bring a dog in Graz?": "yes",
        f"I am visiting Graz. {BOOTS}?": 90,
        f"I am in Graz today. {BOOTS}?": 90,
        f"My colleague works in Graz. {BOOTS}?": 90,
        "I would like to work in Graz. May I bring a dog?": "conditional",
        "I live in Graz. May I bring a dog?": "no",
        "May I bring a dog from Graz?": "no",
    }
    assert not misread(site, expected)


def test_days(site):
    expected = {
        f"{PEAT} on 14 June 2024?": "yes",
        f"{PEAT} on June 15th, 2024?": "no",
        f"{PEAT} in March 2023?": "yes",
        f"{PEAT} in 2022?": "yes",
        f"{PEAT} in 2024?": "day",
        f"{PEAT} on 06/07/2024?": "day",
        f"{PEAT} on 31.02.2024?": "day",
        f"{PEAT} back then?": "day",
        f"{PEAT}?": "day",
        f"{PEAT} yesterday?": "no",
        "May I sell peat next Monday?": "no",
        "I joined on 3 March 2020. May I sell peat?": "no",
        "May I sell peat from the delivery of 3 March 2020?": "no",
        "May I sell peat for order 2020-03-03-A?": "no",
        "Durfte ich am 3.5.2023 Torf verkaufen?": "yes",
        "Dürfte ich Torf verkaufen?": "no",
        "Wie hoch war 2022 das Stiefelgeld?": 70,
        "Pouvais-je vendre de la tourbe le 1er mars 2023 ?": "yes",
        "Potevo vendere torba nel marzo 2023?": "yes",
        "What was the boot allowance on 2023-01-05?": 70,
    }
    assert not misread(site, expected)


@pytest.mark.parametrize(
    "turns",
    [
        {
            f"{RENT} for EUR 100?": "yes",
            "and for 8000?": "no",
            "it's 900 euros": "conditional",
            "and who approves?": ["role.owner"],
            "and for 90 dollars?": "currency",
            "and may I for 90 euros?": "yes",
            "and do I have to?": None,
        },
        {
            "Darf ich Maschinen mieten?": "conditional",
            "es sind 200 Euro": "yes",
            "und für 900?": "conditional",
            "und wer muss das genehmigen?": ["role.owner"],
            "und muss ich?": None,
        },
        {
            "Puis-je louer une machine pour 100 euros ?": "yes",
            "et pour 900 ?": "conditional",
            "et qui doit approuver ?": ["role.owner"],
        },
        {
            "Posso noleggiare un macchinario per 100 euro?": "yes",
            "e per 900?": "conditional",
            "e chi approva?": ["role.owner"],
        },
        {
            f"{BOOTS}?": 90,
            "and in Graz?": 110,
            "I work in Ghent": 90,
            "and in 2023?": 70,
            "and in 2024?": None,
            "and today?": 90,
            "and study days?": 5,
        },
        {f"{PEAT}?": "day", "3 May 2023": "yes", "and on 1.1.2025?": "no"},
        {"Must I wear gloves?": "yes", "and may I?": None, "and submit a trip log?": "conditional", "20 km": "no"},
        {"How many study days do I have left?": None, "yes": 5},
    ],
)
def test_follow_ups(site, turns):
    answers = [site.ask(text, "gardener", conversation=next(iter(turns))) for text in turns]
    assert dict(zip(turns, map(gist, answers), strict=True)) == turns


@pytest.mark.parametrize("why", ["Why?", "warum nicht?", "Pourquoi pas ?", "perché no?"])
def test_why_is_the_option(site, why):
    first = site.ask("May I sell peat?", "gardener", conversation=why)
    typed = site.ask(why, "gardener", conversation=why)
    site.ask("May I sell peat?", "gardener", conversation=f"button {why}")
    assert first.text != typed.text == site.ask("", "gardener", conversation=f"button {why}", choice="why").text


def test_what_may_i_do(site):
    questions = (
        "What may I do?",
        "What am I allowed to do?",
        "Was darf ich alles?",
        "Qu'est-ce que j'ai le droit de faire ?",
        "Cosa mi è permesso fare?",
        "What may florists do?",
    )
    expected = {each: ["act.hire"] for each in questions} | {"What may I do with old pots?": None}
    expected |= {"What may I do in Graz?": ["act.dog", "act.hire"], "What may I do in 2023?": ["act.peat", "act.hire"]}
    assert not misread(site, expected)


def test_the_german_word_for_over_is_not_exact_at_a_rules_limit(site):
    asked = "Darf ich eine Maschine über {} Euro mieten?"
    assert [site.ask(asked.format(each), "gardener").verdict == "yes" for each in (250, 300)] == [True, False]
