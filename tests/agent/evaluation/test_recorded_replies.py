"""With a strong model's recorded replies, a part of the clinic's catalogue is answered as labelled."""

from statistics import median

from agent.domain.answers import Question
from agent.evaluation.catalogue import read_catalogue
from agent.evaluation.grading import judge, leaks
from connectors.jsonl import numbered_lines
from tests.support.folders import CLINIC
from tests.support.recordings import RecordedModel, recorded


def test_each_answer_is_correct_and_takes_few_calls(clinic):
    catalogue = read_catalogue("clinic", numbered_lines(CLINIC / "questions.jsonl"))
    labels, faults, calls = {each.id: each for each in catalogue.lines.values()}, {}, {True: [], False: []}
    with RecordedModel() as model, model.serving(clinic) as site:
        for key, replies in recorded().items():
            model.play(replies)
            answer = site.assistant.ask(Question(labels[key].question, labels[key].asker, opens_ticket=False))
            if (graded := judge(labels[key], answer)).grade != "correct" or leaks(labels[key], answer, bool):
                faults[key] = graded
            if answer.outcome == "answered" and model.requests:
                calls[answer.verdict is not None].append(len(model.requests))
    assert faults == {}
    assert (median(calls[True]), median(calls[False])) == (1, 2)
