import pytest

from agent.conversation.splitting import questions_in
from agent.understanding.parsing import ParsedQuestion


@pytest.mark.parametrize(
    ("language", "questions"),
    [
        ("en", ["Where is the canteen?", "Who approves leave?"]),
        ("en", ["May I drive the van?", "If not, who can?"]),
        ("en", ["Where is the canteen?", "I'd also like to know who approves leave."]),
        ("de", ["Darf ich für CHF 80.- einkaufen?", "Auch am Samstag?"]),
        ("fr", ["Je peux conduire le bus ?", "Et combien ça coûte ?"]),
    ],
)
def test_each_sentence_that_asks_is_a_question(language, questions):
    assert [each.question for each in questions_in(ParsedQuestion(" ".join(questions), language))] == questions


@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("en", "where is the canteen", "and when does it open?"),
        ("en", "Is the canteen open on Sunday", "and does the shuttle run?"),
        ("de", "Darf ich den Bus fahren", "und muss ich ihn tanken?"),
        ("de", "Wo ist der Schlüssel,", "wie lange darf ich ihn behalten?"),
        ("fr", "Est-ce que je peux conduire le bus", "et est-ce que je dois faire le plein ?"),
        ("it", "Posso guidare il furgone", "e devo fare il pieno?"),
    ],
)
def test_one_sentence_may_hold_two(language, first, second):
    parts = questions_in(ParsedQuestion(f"{first} {second}", language))
    assert [each.question for each in parts] == [f"{first.rstrip(',')}?", second]


@pytest.mark.parametrize(
    ("language", "message"),
    [
        ("en", "May I drive the van? Or is that forbidden?"),
        ("en", "Can you help me? May I drive the van? Any idea? Thanks!"),
        ("en", "May I drive the van? Privately?"),
        ("en", "I get LIB-101. What does it mean and how do I fix it?"),
        ("en", "When I travel and when I work from home, may I claim lunch?"),
        ("en", "Who leads the depot and is the owner of the van?"),
        ("en", "Where is the St. Anne depot?"),
        ("de", "Wann und wie melde ich mich krank?"),
        ("de", "Darf ich Bücher ausleihen und verlängern?"),
        ("de", "Wo sehe ich, wer Dienst hat?"),
        ("it", "Posso guidare come autista e come custode?"),
    ],
)
def test_one_question_stays_whole(language, message):
    assert questions_in(ParsedQuestion(message, language)) == []


def test_what_the_message_states_reaches_each_question():
    first, second = questions_in(ParsedQuestion("As an intern, may I drive and may I park? I have no permit.", "en"))
    assert (first.text, first.background) == ("As an intern, may I drive?", "I have no permit.")
    assert (second.text, second.background) == ("and may I park? I have no permit.", "As an intern.")
