"""Further examples for the action scorers: from a domain's actions.yaml, and from rulebooks that lack an action."""

from unittest import mock

import yaml

from agent.evaluation.catalogue import NO_ACTION
from agent.evaluation.examples import Example
from agent.models.weights import Scorer
from agent.stores.snapshot import open_snapshot
from agent.understanding import reading
from agent.understanding.lexicon import Lexicon

# Each such question is read again without its action, so that its nearest sibling is a near miss. With more of them,
# near misses would be far commoner in the examples than among real questions.
LEFT_OUT_EVERY = 8


def action_examples(site, folder, lines):
    """`lines` are the catalogue's, whose own examples come from asking them."""
    if not (file := folder / "actions.yaml").exists():
        return []
    further = [(text, action) for action, texts in yaml.safe_load(file.read_bytes()).items() for text in texts]
    labelled = [(each.question, each.action) for each in lines if each.action and not each.conversation]
    with open_snapshot(site.runtime.database, lines[0].asker) as snapshot:
        lexicon, models = Lexicon(snapshot), site.runtime.models
        asked = [(text, action, ()) for text, action in further]
        meant = [(text, action) for text, action in further + labelled if action in lexicon.keys("Action")]
        asked += [(text, NO_ACTION, (action,)) for text, action in meant[::LEFT_OUT_EVERY]]
        return [example for each in asked for example in examples_of(*each, snapshot.person, lexicon, models)]


def examples_of(text, action, absent, person, lexicon, models):
    scorer, match_actions = Scorer(), reading.match_actions

    def matching(question, anchors, schema_words, lexicon, models, measured=(), left_out=()):
        anchors = [each for each in anchors if each.key not in absent]
        return match_actions(question, anchors, schema_words, lexicon, models, measured, {*left_out, *absent})

    with mock.patch.object(reading, "match_actions", matching):
        reading.understand(reading.parse(text, person), person, None, lexicon, models.for_one_question(scorer))
    for each in {each.scorer: each for each in reversed(scorer.scored)}.values():
        right = tuple(signals for key, signals in each.options.items() if key == action)
        yield Example(
            each.scorer, text, right, tuple(signals for key, signals in each.options.items() if key != action)
        )
