"""No text makes the reading of a question fail."""

import random

import pytest

from agent.domain.answers import Question, checked
from agent.language.words import LANGUAGES, WORD
from agent.stores.snapshot import open_snapshot
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import parse, understand
from tests.support import sentences


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_generated_question_names_only_what_the_asker_can_see(shared_library, language):
    chance, runtime, permissions = random.Random(language), shared_library.runtime, 0
    with open_snapshot(runtime.database, "clerk@example.org") as snapshot:
        lexicon, person = Lexicon(snapshot), snapshot.person
        for text in filter(WORD.search, (sentences.question(chance, language) for _ in range(40))):
            question = parse(checked(Question(text)).text, person)
            # With the action chosen, its subject and conditions are read however little of its name is left.
            reading = understand(question, person, "act.lend", lexicon, runtime.models)
            assert all(lexicon.knows(anchor.key) for anchor in reading.anchors), text
            permissions += reading.permission is not None
    assert permissions
