import pytest

from agent.understanding.parsing import ParsedQuestion


@pytest.mark.parametrize(
    ("text", "language", "content"),
    [
        ("Who runs IT at the depot?", "en", "runs it depot"),
        ("Who runs it at the depot?", "en", "runs depot"),
        ("WHO RUNS IT AT THE DEPOT?", "en", "runs depot"),
        ("Why is the gate NOT open?", "en", "gate open"),
        ("Wo steht das MIT im Lager?", "de", "steht mit lager"),
    ],
)
def test_a_small_word_in_capitals_is_an_abbreviation(text, language, content):
    question = ParsedQuestion(text, language)
    assert question.joined(question.content(question.whole)) == content
