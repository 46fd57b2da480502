"""Makes examples to fit weights on, from what the scorers chose among and from what a catalogue or an asker says."""

from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from agent.documents.passages import Window
from agent.evaluation.catalogue import NO_ACTION, Expected, plain
from agent.evaluation.grading import GradedAnswer
from agent.models.weights import BIAS, ScoredOptions, ScorerName, Signals

Matrix = NDArray[np.float64]
# How many examples it counts for when nothing should have been taken: a wrong quote costs more than a ticket.
_NONE_COUNTS: dict[ScorerName, float] = {"passage": 1.1}


@dataclass(frozen=True)
class Example:
    scorer: ScorerName
    # The catalogue's line, or the rated answer's trace id.
    origin: str
    # The signals of the options that were to be taken, and of the others. With no right one, none was to be taken.
    right: tuple[Signals, ...]
    wrong: tuple[Signals, ...]


def examples_from(
    scored: Iterable[ScoredOptions], line: Expected, answer: GradedAnswer, stated_in: Container[tuple[str, str | None]]
) -> Iterator[Example]:
    """`answer` must have been given with no threshold. `stated_in` holds each key with each source of a fact on it."""
    seen: list[ScoredOptions] = []
    for each in scored:
        if each.scorer == "passage":
            # Of a passage that was held back whatever its confidence, the grade says nothing.
            right = (list(each.options) if answer.is_right else []) if answer.is_answered else None
        elif each.scorer == "ranking":
            right = [window for window in each.options if isinstance(window, Window) and _answers(window, line)] or None
        else:
            right = _actions_meant(list(each.options), line, stated_in)
        if right is not None and each not in seen:
            seen.append(each)
            wrong = (signals for key, signals in each.options.items() if key not in right)
            yield Example(each.scorer, line.id, tuple(each.options[key] for key in right), tuple(wrong))


def comparisons(examples: Iterable[Example], names: Sequence[str]) -> tuple[Matrix, Matrix]:
    """A row for each pair of a right option and another: how far its signals are ahead. And how much each counts.

    Where options are chosen by their log-odds, the choice between any two is a logistic regression on these rows.
    """
    rows: list[Matrix] = []
    counts: list[float] = []
    nothing = [np.zeros(len(names))] if BIAS in names else []
    for each in examples:
        right, wrong = ([_row(signals, names) for signals in side] for side in (each.right, each.wrong))
        better, worse = (right, wrong + nothing) if right else (nothing, wrong)
        rows += [one - other for one in better for other in worse]
        counts += [1 / len(right) if right else _NONE_COUNTS.get(each.scorer, 1.0)] * (len(better) * len(worse))
    return np.array(rows).reshape(-1, len(names)), np.array(counts)


def _row(signals: Signals, names: Sequence[str]) -> Matrix:
    return np.array([1.0 if name == BIAS else signals[name] for name in names], float)


def _answers(window: Window, line: Expected) -> bool:
    sought = line.evidence or line.contains
    if line.outcome != "answered" or (line.sources and window.passage.document not in line.sources):
        return False
    text = plain(" ".join(f"{piece.text} {piece.shown}" for piece in window.widened().pieces))
    # A sentence of the evidence may be longer than a piece, or differ from it by its markup.
    in_passage = all(plain(each) in plain(f"{window.passage.text} {text}") for each in line.contains)
    return any(plain(each) in text for each in sought) or (in_passage and any(plain(c) in text for c in line.contains))


def _actions_meant(
    keys: Sequence[Hashable], line: Expected, stated_in: Container[tuple[str, str | None]]
) -> list[Hashable] | None:
    """None if the line does not tell."""
    if line.action:
        return [key for key in keys if key == line.action != NO_ACTION]
    if line.outcome == "escalated" and not line.sources:
        return []
    sourced = [key for key in keys if any((key, source) in stated_in for source in line.sources)]
    return sourced if line.verdict and len(sourced) == 1 else None
