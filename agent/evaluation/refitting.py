"""Moves the shipped weights towards an installation's own examples, as far as held-out examples bear that out."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel

from agent.domain.sources import Progress
from agent.evaluation.catalogue import plain
from agent.evaluation.examples import Example, Matrix, comparisons
from agent.evaluation.grading import GradedAnswer
from agent.evaluation.running import Evaluator
from agent.models.weights import BIAS, ScorerName, Weights, shipped_weights
from agent.runtime import Runtime
from agent.stores.reports import rated_answers

_FOLDS = 5
# How hard a weight is pulled back to the shipped one, in examples' worth. Other models need a weak pull.
_PULLS = (100.0, 10.0, 1.0)
_FEWEST_EXAMPLES = 20
_MOST_STEPS, _SETTLED = 100, 1e-6


class ScorerRefit(BaseModel):
    scorer: ScorerName
    examples: int
    is_changed: bool


class Refit(NamedTuple):
    weights: Weights
    scorers: list[ScorerRefit]
    ratings: int
    # With no threshold: under the shipped weights, and each under weights that were fitted without it.
    shipped_answers: list[GradedAnswer]
    held_out_answers: list[GradedAnswer]


def refit(evaluator: Evaluator, runtime: Runtime, progress: Progress) -> Refit:
    before, labelled = evaluator.run_with(lambda _: shipped_weights(), 0.0, progress)
    ratings, lines = rated_answers(runtime.database), evaluator.catalogue.lines.values()
    rated = list(examples_of_ratings(ratings, runtime.models.versions()))
    examples = [*rated, *labelled]
    asked = {each["trace_id"]: each["question"] for each in ratings} | {line.id: line.question for line in lines}
    fold_of = {line.id: _fold(line.conversation or line.id) for line in lines}
    folds = ({plain(line.question) for line in lines if fold_of[line.id] == fold} for fold in range(_FOLDS))
    # By their words, as a catalogue may repeat a rated question, or ask one as several people.
    without = [refitted([each for each in examples if plain(asked[each.origin]) not in fold]) for fold in folds]
    held_out, _ = evaluator.run_with(lambda line: without[fold_of[line.id]], 0.0, progress)
    weights = refitted(examples)
    scorers = [
        ScorerRefit(scorer=name, examples=sum(e.scorer == name for e in examples), is_changed=weights[name] != shipped)
        for name, shipped in shipped_weights().items()
    ]
    return Refit(weights, scorers, len(rated), before, held_out)


def refitted(examples: Sequence[Example]) -> Weights:
    weights = shipped_weights().items()
    return {name: _refitted([each for each in examples if each.scorer == name], shipped) for name, shipped in weights}


def examples_of_ratings(rated: Iterable[Mapping[str, Any]], models: Mapping[str, str]) -> Iterator[Example]:
    """From the answers that quoted the best passage, and whose signals came from these models."""
    needed = shipped_weights()["passage"].keys() - {BIAS}
    for each in rated:
        if each["models"] == models and needed <= (signals := each["signals"]).keys():
            is_right = each["rating"] == "helpful"
            yield Example("passage", each["trace_id"], (signals,) * is_right, (signals,) * (not is_right))


def pulled_towards(start: Matrix, rows: Matrix, counts: Matrix, pull: float) -> Matrix:
    """Logistic regression with a Gaussian prior around `start`, by Newton's method."""
    # By each signal's spread, so that its unit does not matter. One that is always 0 keeps its weight.
    stiffness = pull / 4 * np.where(rows.any(axis=0), np.mean(rows**2, axis=0), 1.0)

    def cost(weights: Matrix) -> float:
        return _loss(weights, rows, counts) + float(stiffness @ (weights - start) ** 2) / 2

    weights = start
    for _ in range(_MOST_STEPS):
        missed = np.exp(-np.logaddexp(0, rows @ weights))
        slope = stiffness * (weights - start) - rows.T @ (counts * missed)
        step = np.linalg.solve((rows.T * counts * missed * (1 - missed)) @ rows + np.diag(stiffness), slope)
        # Far from the optimum, as with another model's scores, a whole step can overshoot.
        while cost(weights - step) > cost(weights) and np.abs(step).max() > _SETTLED:
            step = step / 2
        weights = weights - step
        if np.abs(step).max() <= _SETTLED:
            break
    return weights


def _refitted(examples: Sequence[Example], shipped: Mapping[str, float]) -> Mapping[str, float]:
    names, start = list(shipped), np.array(list(shipped.values()))
    rows, counts = comparisons(examples, names)
    # From right answers alone, a scorer would learn to take anything.
    is_one_sided = BIAS in names and len({bool(each.right) for each in examples}) < 2
    if len({each.origin for each in examples}) < _FEWEST_EXAMPLES or is_one_sided or not len(rows):
        return shipped
    folds = [[each for each in examples if _fold(f"inner {each.origin}") == fold] for fold in range(_FOLDS)]

    def held_out_loss(pull: float) -> float:
        rests = (comparisons([each for other in folds if other is not fold for each in other], names) for fold in folds)
        fits = (pulled_towards(start, *rest, pull) if len(rest[0]) else start for rest in rests)
        return sum(_loss(weights, *comparisons(fold, names)) for weights, fold in zip(fits, folds, strict=True))

    loss, pull = min((held_out_loss(pull), pull) for pull in _PULLS)
    if loss >= _loss(start, rows, counts):
        return shipped
    fitted = pulled_towards(start, rows, counts, pull)
    return {name: round(float(weight), 3) for name, weight in zip(names, fitted, strict=True)}


def _loss(weights: Matrix, rows: Matrix, counts: Matrix) -> float:
    return float(counts @ np.logaddexp(0, -rows @ weights))


def _fold(name: str) -> int:
    return hashlib.sha256(name.encode()).digest()[0] % _FOLDS
