"""Conditions as people state them, in a theatre that shares no word with the samples. No model and no store is used."""

import pytest

from agent.language.grammar import telling_words
from agent.language.words import closest
from agent.understanding.conditions.points import Backdrop, Point
from agent.understanding.conditions.reader import ConditionReader
from agent.understanding.parsing import ParsedQuestion

ASKED = {
    "en": "May I use the smoke machine?",
    "de": "Darf ich die Nebelmaschine benutzen?",
    "fr": "Puis-je utiliser la machine à fumée ?",
    "it": "Posso usare la macchina del fumo?",
}
ACTION = {word for each in ASKED.values() for word in telling_words(each)} - {"may", "darf", "puis", "posso"}
NEEDED, RULING_OUT = frozenset({True}), frozenset({False})
POINTS = (
    Point("boss", ("Approval of the line manager",), NEEDED),
    Point("stage", ("Freigabe der Bühnenleitung", "stage manager's approval"), NEEDED),
    Point("licence", ("Valid pyrotechnics licence", "Gültiger Pyroausweis", "permis pyro valable"), NEEDED),
    Point("course", ("Rigging course completed", "corso di rigging concluso"), NEEDED),
    Point("warden", ("Fire warden present", "Brandwache anwesend"), NEEDED),
    Point("serviced", ("Machine is serviced", "Nebelmaschine gewartet"), NEEDED),
    Point("adult", ("Volljährig",), NEEDED),
    Point("senior", ("At least 21 years old",), NEEDED),
    Point("rehearsal", ("Ongoing rehearsal", "Laufende Probe", "répétition en cours"), RULING_OUT),
    Point("flame", ("Using candles or torches",), RULING_OUT),
    Point("rented", ("Machine from a rental agency",), RULING_OUT),
)


FURTHER = (
    *(each for each in POINTS if each.key in ("boss", "licence", "warden", "rehearsal")),
    Point("medic", ("Sanitäter im Saal anwesend", "medic present in the hall"), NEEDED),
    Point("consent", ("Written consent of the author", "Schriftliche Zustimmung des Autors"), NEEDED),
    Point("door", ("Exit watched by a colleague",), NEEDED),
    Point("waiver", ("Insurance waiver on file",), NEEDED),
    Point("photos", ("Photos of the stage on file",), NEEDED),
    Point("fluid", ("Fluid issued by the workshop", "liquide de l'atelier"), NEEDED),
    Point("ticket", ("Schein am selben Tag ausgestellt", "Slip issued on the same day"), NEEDED),
    Point("permit", ("Bewilligung für Raucheffekte",), NEEDED),
    Point("mine", ("Own machine", "Eigene Nebelmaschine"), NEEDED),
    Point("fresh", ("Within 48 hours of cleaning", "Innert 48 Stunden nach Reinigung"), NEEDED),
)


def settled(language: str, said: str, points: tuple[Point, ...] = POINTS) -> dict[str, bool]:
    """What has no question of its own is put before the usual one."""
    question = ParsedQuestion(said if "?" in said else f"{said}. {ASKED[language]}", language)
    of_action = (i for i in question.content(question.whole) if closest(question.words[i], ACTION, language))
    reader = ConditionReader(question.text, language, ACTION, Backdrop(frozenset(of_action)))
    return {key: holds for key, holds in reader.settle(points).holds.items() if holds is not None}


def each_of(**phrasings: str) -> list[tuple[str, str]]:
    return [(language, each.strip()) for language, all_ in phrasings.items() for each in all_.split("|")]


def misread(
    expected: dict[str, bool], points: tuple[Point, ...] = POINTS, **phrasings: str
) -> dict[str, dict[str, bool]]:
    return {
        said: found for language, said in each_of(**phrasings) if (found := settled(language, said, points)) != expected
    }


def test_an_approval_is_given():
    assert not misread(
        {"boss": True},
        en="""My manager has already approved it | Got the ok from my boss | My line manager is fine with it
        | I asked my boss and she said yes | My supervisor signed it off yesterday | It was approved by my manager
        | May I use the smoke machine now that my manager has agreed? | With my boss's approval, may I use it?""",
        de="""Meine Chefin hat schon ja gesagt | Mein Vorgesetzter ist einverstanden | Die Freigabe vom Chef habe ich
        | Ich habe meine Chefin gefragt, sie ist einverstanden | chef hat das ok gegeben darf ich sie benutzen?""",
        fr="Mon chef est d'accord | Ma responsable a validé | J'ai le feu vert de mon supérieur",
        it="Il mio capo ha già dato l'ok | Il mio responsabile l'ha approvato ieri | Ho il via libera del capo",
    )


def test_an_approval_is_not_given():
    assert not misread(
        {"boss": False},
        en="""My manager hasn't approved it yet | My boss said no | My boss turned it down
        | May I use it without my manager's approval? | May I use it even though my boss hasn't signed off?""",
        de="Mein Chef hat abgelehnt | Meine Vorgesetzte hat noch nicht zugestimmt | Die Freigabe vom Chef fehlt noch",
        fr="Mon chef a refusé | Ma cheffe n'a pas encore donné son accord",
        it="Il mio capo ha detto di no | Il mio capo non è d'accordo",
    )


@pytest.mark.parametrize(
    ("language", "said", "expected"),
    [
        ("en", "My boss and the stage manager have both approved", {"boss": True, "stage": True}),
        ("en", "I have approval from my boss and the stage manager", {"boss": True, "stage": True}),
        ("en", "My boss agreed, but the stage manager turned it down", {"boss": True, "stage": False}),
        ("de", "Der Bühnenleiter hat zugestimmt", {"stage": True}),
        ("en", "It has not been approved", {"boss": False, "stage": False}),
        ("en", "My pyrotechnics licence is still valid", {"licence": True}),
        ("en", "I have a pyrotechnics licence and it is still valid", {"licence": True}),
        ("en", "I have a pyrotechnics licence but it isn't valid", {"licence": False}),
        ("en", "I passed the rigging course in March", {"course": True}),
        ("en", "My licence is no longer valid", {"licence": False}),
        ("en", "I don't have a licence", {"licence": False}),
        ("de", "Mein Pyroschein ist letzten Monat abgelaufen", {"licence": False}),
        ("de", "ich hab keinen pyroausweis darf ich trotzdem?", {"licence": False}),
        ("fr", "Mon permis pyro n'est plus valable", {"licence": False}),
        ("en", "I did the rigging course two years ago", {"course": True}),
        ("en", "I failed the rigging course", {"course": False}),
        ("it", "Non ho ancora fatto il corso", {"course": False}),
        ("de", "Die Brandwache ist da", {"warden": True}),
        ("en", "There is no fire warden", {"warden": False}),
        ("de", "Ich bin allein", {"warden": False}),
        ("en", "May I use a serviced smoke machine?", {"serviced": True}),
        ("en", "May I use a smoke machine that isn't serviced?", {"serviced": False}),
        ("en", "May I use the smoke machine? It is unserviced.", {"serviced": False}),
        ("en", "May I use the smoke machine? It's not from a rental agency.", {"rented": False}),
        ("en", "A rental agency sent us the machine", {"rented": True}),
        ("en", "We are in the middle of a rehearsal", {"rehearsal": True}),
        ("de", "Es läuft gerade keine Probe", {"rehearsal": False}),
        ("fr", "Il n'y a pas de répétition en cours", {"rehearsal": False}),
        ("en", "We are using candles", {"flame": True}),
        ("en", "We are not using candles", {}),
        ("en", "We are not using candles or torches", {"flame": False}),
        ("en", "My boss has approved the effect. May I use it?", {"boss": True}),
        ("en", "I am only 17", {"adult": False, "senior": False}),
        ("de", "Bin 19", {"adult": True, "senior": False}),
        ("de", "Ich bin noch nicht 18", {"adult": False, "senior": False}),
        ("fr", "J'ai 25 ans", {"adult": True, "senior": True}),
        ("it", "Sono minorenne", {"adult": False}),
        ("en", "I'm almost 18", {"senior": False}),
        ("en", "I'm over 18", {"adult": True}),
    ],
)
def test_a_plain_statement_settles_its_condition(language, said, expected):
    assert settled(language, said) == expected


def test_a_plan_a_wish_or_a_supposition_settles_nothing():
    assert not misread(
        {},
        en="""My boss will approve it tomorrow | My boss has to approve it | My boss may approve it
        | My boss has yet to approve | I'd like my boss's approval | I'm waiting for my boss's approval
        | My boss's approval is coming | If my boss approves I'll be glad | I'm getting a valid pyrotechnics licence
        | If I had my boss's approval, could I use it? | May I use it before my boss has approved?
        | May I use it and get my boss's approval later? | May I use it unless my boss approves?
        | I'm doing the rigging course | The rigging course is completed in March
        | I am 21 next month | The rehearsal won't be going on""",
        de="""Mein Chef würde sicher zustimmen | Mein Chef muss noch zustimmen | Die Freigabe vom Chef kommt noch
        | Angenommen, mein Chef stimmt zu | Ich mache gerade den Pyroausweis | Die Brandwache ist gleich da
        | Darf ich sie benutzen, bevor mein Chef zugestimmt hat?""",
        fr="Mon chef va donner son accord | Puis-je l'utiliser en attendant l'accord de mon chef ?",
        it="Il mio capo deve ancora approvare | Spero che il mio capo sia d'accordo",
    )


def test_a_belief_or_a_question_settles_nothing():
    assert not misread(
        {},
        en="""I think my boss has approved | My boss has approved it, I think | My boss usually approves these
        | Has my boss approved it? May I use it? | I don't know if my boss has approved, may I use it?
        | I asked my boss for approval | I sent my boss the approval request | The approval is with my boss
        | I asked my boss. Ok, may I use it? | I don't think there is a rehearsal | I hope there's no rehearsal""",
        de="Ich glaube, meine Chefin hat zugestimmt | Die Freigabe liegt beim Chef | Mein Chef genehmigt das immer",
        fr="J'ai demandé l'accord de mon chef | Je ne sais pas s'il y a une répétition",
        it="Ho chiesto l'approvazione al mio capo",
    )


def test_what_holds_for_another_person_thing_or_time_settles_nothing():
    assert not misread(
        {},
        en="""My colleague has a valid pyrotechnics licence | Tom is here. He has a valid pyrotechnics licence
        | Her boss has approved | The sales manager has approved | I approved it for my boss | I approve
        | It is approved | My boss approved my holiday | My boss approved it last year | I have a valid driving licence
        | My pyrotechnics licence was valid | I've completed the cooking course | The fire warden was here yesterday
        | I am not a fire warden | The lift is serviced | The rental agency is not here | The actor is 25
        | The dealer's boss approved. May I use it? | The actor is alone | We are after the rehearsal""",
        de="""Sein Pyroausweis ist gültig | Ich habe einen gültigen Fischerausweis | Der Gast ist volljährig
        | Die Brandwache ist dabei, einen Bericht zu schreiben""",
        fr="Il a un permis pyro valable | J'ai 25 ans d'ancienneté",
    )


def test_a_double_negation_or_a_retraction_settles_nothing():
    assert not misread(
        {},
        en="""My boss hasn't said no | My boss didn't refuse | My pyrotechnics licence has not expired
        | The machine isn't unserviced | The rehearsal isn't finished | The rehearsal has expired
        | My boss approved, but only for Monday | My boss approved it but then changed his mind
        | I have a valid pyrotechnics licence. Well, it expired last week""",
        de="Ich habe einen gültigen Pyroausweis. Der ist aber abgelaufen | Die Probe ist noch nicht abgeschlossen",
    )


def test_an_approval_that_is_withdrawn_limited_or_hearsay_settles_nothing():
    assert not misread(
        {},
        en="""My boss approved it, but took it back | My boss approved it and then withdrew it
        | My boss approved it, then cancelled the approval | My boss approved it provided that I clean up
        | My boss approved it, but for a different day | According to Tom, my boss approved
        | Last year, my boss approved it | I did the rigging course but failed the exam""",
        de="""Mein Chef ist einverstanden, falls HR zustimmt | Mein Chef ist einverstanden, dass Tom sie benutzt
        | Die Freigabe vom Chef steht an | Das ist noch vom Chef freizugeben""",
        fr="Mon chef est d'accord si je range | L'accord de mon chef est en cours | Selon Tom, mon chef est d'accord",
        it="""Il mio capo ha approvato e poi ha cambiato idea | L'approvazione del capo è in corso
        | Il mio capo ha approvato, ma per un altro spettacolo | L'anno scorso, il mio capo ha approvato""",
    )
    assert "boss" not in settled("en", "My boss approved it. Today she said no")


def test_an_approval_that_the_approver_or_a_third_has_got_settles_nothing():
    assert not misread(
        {},
        en="My boss has permission | My boss is authorised | I gave my boss the ok | My boss gave him permission",
        de="Mein Chef hat die Freigabe bekommen | Ich habe dem Chef zugestimmt",
        fr="Mon chef a reçu l'autorisation | Mon chef lui a donné son accord",
        it="Il mio capo è autorizzato | Il mio capo gli ha dato il permesso",
    )


def test_an_age_or_a_licence_counts_only_for_its_own_person_and_day():
    assert not misread(
        {},
        en="""I have a valid pyrotechnics licence. May my intern use the smoke machine? | My son is aged 25
        | I passed the rigging course. May he use it? | I have her valid pyrotechnics licence | Next month I am 18
        | I'm 80% | There was no rehearsal""",
        de="Ich bin 25. Darf der Lehrling sie benutzen? | Im Mai bin ich 18",
        fr="J'ai un permis pyro valable. Mon apprenti peut-il l'utiliser ? | En mai j'ai 21 ans",
        it="Ho 25 anni. Il mio apprendista può usare la macchina del fumo? | Domani ho 18 anni",
    )


def test_what_stands_around_an_approval_need_not_open_it():
    assert not misread(
        {"boss": True},
        en="""My boss has given approval | My boss has given me permission | I got my boss's approval
        | My boss approved it, but I am in a hurry | If my boss has approved, may I use it?""",
        de="Mein Chef ist einverstanden, dass ich sie benutze | Mein Chef hat die Freigabe erteilt",
        fr="Mon chef m'a donné son accord",
        it="Il mio capo mi ha dato il permesso",
    )
    assert settled("en", "No there is a rehearsal going on") == {"rehearsal": True}
    assert settled("en", "I am 25. Is it allowed to use the smoke machine?") == {"adult": True, "senior": True}


@pytest.mark.parametrize(
    ("expected", "phrasings"),
    [
        (
            {"boss": True, "licence": True},
            {
                "fr": "Accord du chef ok, permis pyro valable : j'ai le droit d'utiliser la machine à fumée ?",
                "en": "Boss approved, pyrotechnics licence valid - is it ok to use the smoke machine?",
                "de": "Stress pur 🙈 Chef einverstanden 👍 Pyroausweis gültig",
            },
        ),
        (
            {"medic": False},
            {"de": "Heute Abend ist kein Sanitäter im Saal", "en": "There is no medic in the hall tonight"},
        ),
        ({"medic": True}, {"de": "Der Sanitäter ist im Saal", "en": "A medic is in the hall"}),
        (
            {"warden": False},
            {
                "en": "The fire warden has already left for the station | The fire warden has gone home",
                "de": "Die Brandwache ist schon gegangen | Die Brandwache ist heute Nachmittag nicht da",
            },
        ),
        (
            {"consent": False},
            {
                "en": "I have nothing in writing from the author | The author only agreed verbally",
                "de": "Vom Autor habe ich nichts Schriftliches | Der Autor hat nur mündlich zugestimmt",
                "fr": "Je n'ai rien par écrit",
                "it": "Non ho niente di scritto",
            },
        ),
        ({"door": False}, {"en": "Nobody is watching the exit tonight | Nobody is here to watch the exit"}),
        ({"waiver": True}, {"en": "We have an insurance waiver for this show | The insurance waiver is in the file"}),
        ({"photos": True}, {"de": "Die Fotos der Stage sind im Dossier"}),
        (
            {"fluid": True},
            {"en": "I have the fluid supplied by the workshop", "fr": "J'ai le liquide fourni par l'atelier"},
        ),
        (
            {"ticket": True},
            {"de": "Der Schein ist von heute", "en": "The slip is from today | The slip is dated today"},
        ),
        ({"permit": True}, {"de": "Ich habe die Bewilligung für Effekte mit Rauch"}),
        ({"licence": True}, {"en": "I have just renewed my pyrotechnics licence, so it is valid"}),
        ({"boss": True}, {"en": "My boss approved it two hours ago", "de": "Mein Chef hat vor 10 Minuten zugestimmt"}),
        (
            {"mine": True},
            {
                "en": "May I use my own machine? | It is my own machine. May I use it?",
                "de": "Darf ich meine eigene Nebelmaschine benutzen?",
            },
        ),
        (
            {"boss": True},
            {"en": "Boss ok | My boss approved it on the phone", "de": "Chef ok | Die Chefin hat's erlaubt"},
        ),
        ({"warden": False, "medic": False}, {"fr": "Il n'y a personne", "it": "Non c'è nessuno"}),
        ({"mine": False}, {"en": "It is not my own machine. May I use it?"}),
        (
            {"fresh": True},
            {"en": "I cleaned the machine 2 hours ago", "de": "Die Nebelmaschine wurde vor 3 Stunden gereinigt"},
        ),
        ({"fresh": False}, {"en": "We cleaned it five days ago", "de": "Ich habe sie vor 2 Wochen gereinigt"}),
    ],
)
def test_a_condition_is_settled_in_other_words_than_its_name(expected, phrasings):
    assert not misread(expected, FURTHER, **phrasings)


def test_a_list_without_verbs_settles_nothing_that_is_to_do_or_asked():
    assert not misread(
        {},
        FURTHER,
        en="""To do: boss's approval - is it ok to use the smoke machine?
        | Boss's approval needed - is it ok to use the smoke machine? | Boss approved 🤔 | Boss approved 🤞 I hope
        | My boss approved it 🙈 last year | Boss approval ❌""",
        fr="Accord du chef à demander : j'ai le droit d'utiliser la machine à fumée ?",
    )


def test_an_emoji_does_not_part_a_negation_from_its_condition():
    assert not misread({"boss": False}, en="No 🙈 boss approval", de="Ich habe keine 🙈 Freigabe vom Chef")


def test_a_place_or_a_leaving_need_not_tell_who_is_there():
    assert not misread(
        {},
        FURTHER,
        en="""I am not a medic in the hall | We need a medic in the hall | The medic was in the hall
        | The medic is in the hall tonight | The medic's bag is in the hall | We have a medic for the hall
        | The fire warden has left her bag | The fire warden has left it in the hall | The fire warden hasn't left
        | The fire warden has left, but she is back now | The fire warden was here two hours ago
        | Is the medic in the hall? May I use it? | There is no rehearsal tonight
        | The fire warden left for a moment""",
        de="""Ich bin Sanitäter im Saal | Der Sanitäter ist bald im Saal | Wir haben einen Sanitäter im Saal
        | Die Brandwache ist mit mir gegangen | Die Brandwache ist am Telefon dabei
        | Die Brandwache ist gegangen, jetzt ist sie wieder da""",
    )


def test_what_is_not_in_writing_must_be_the_thing_asked_for():
    assert not misread(
        {},
        FURTHER,
        en="""I have nothing in writing from the printer | Do I need nothing in writing? May I use it?
        | The author agreed verbally | The author not only agreed verbally | The printer only agreed verbally""",
        de="Ich brauche nichts Schriftliches | Vom Drucker habe ich nichts Schriftliches",
    )


def test_what_is_said_of_another_thing_or_day_settles_nothing():
    assert not misread(
        {},
        FURTHER,
        en="""We have an insurance waiver for another show | We have an insurance waiver for that other show
        | We have an insurance waiver for this show. May I use it in another?
        | I have a valid pyrotechnics licence for this country | The slip came today | The slip is from yesterday
        | I have the fluid supplied by the dealer | I haven't renewed my pyrotechnics licence
        | My boss approved it for this week. May I use it next month? | The author consented on the phone
        | May I use his own machine?
        | My own machine is here. May I use Tom's machine? | May I use my machine?""",
        de="Ich habe die Bewilligung für Effekte mit Feuer | Darf ich seine eigene Nebelmaschine benutzen?",
    )


def test_a_time_limit_is_settled_only_by_its_own_event():
    assert not misread(
        {},
        FURTHER,
        en="""I cleaned the floor 2 hours ago | I bought the machine 2 hours ago | I cleaned the machine for 2 hours
        | I think I cleaned it 2 hours ago | I didn't clean it 2 hours ago | I should have cleaned it 2 hours ago
        | I cleaned it about 2 days ago | I cleaned it more than 2 hours ago | I will clean it in 2 hours
        | Did I clean it 2 hours ago? May I use it? | I started cleaning it 2 hours ago""",
        de="Ich wollte sie vor 2 Stunden reinigen | Ich reinige sie in 2 Stunden",
    )


def test_a_heading_or_what_follows_an_emoji_may_make_a_wish_of_it():
    assert not misread(
        {},
        FURTHER,
        en="""Required: boss approved, fire warden present | Boss approved 👍 the ladder | Still to get 👉 boss ok
        | Valid pyrotechnics licence 😂 I wish | My boss's approval: may I use the smoke machine?""",
        de="Bedingung: Chef einverstanden, Brandwache anwesend | Gültiger Pyroausweis 👉 brauche ich noch",
        fr="Accord du chef : je peux utiliser la machine à fumée ?",
    )
    assert not misread(
        {"boss": True},
        en="Boss approved: may I use it? | Boss approved 👍 thanks",
    )


def test_who_is_there_is_not_settled_for_another_time():
    assert not misread(
        {},
        FURTHER,
        en="""There is no medic in the hall tonight. May I use it now? | The medic is in the hall. May I use it tonight?
        | The fire warden has left, the other one is here
        | The fire warden has left, but will be back soon. May I use it then?""",
        de="Heute Abend ist keine Brandwache anwesend. Darf ich sie jetzt benutzen?",
    )
    assert not misread({"warden": False}, FURTHER, en="The fire warden has left, and will be back tomorrow")


def test_a_verbal_consent_may_have_been_put_in_writing_since():
    assert not misread(
        {},
        FURTHER,
        en="The author only agreed verbally, but then he sent an email",
        de="Der Autor hat nur mündlich zugestimmt, inzwischen habe ich es schriftlich",
    )


def test_what_is_approved_cleaned_or_owned_must_be_the_thing_asked_about():
    assert not misread(
        {},
        FURTHER,
        en="""My boss approved it for this ladder | I cleaned a machine 2 hours ago, but another one
        | I cleaned it 47 hours ago. May I use it tonight? | I cleaned it five days ago, and again today
        | May I use my own machine to test Tom's machine?""",
    )
    assert not misread({"boss": True}, en="My boss approved it for this machine")
