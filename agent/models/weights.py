"""The weights that turn the models' scores and other signals into log-odds. docs/fitting.md says how they are made."""

import hashlib
import json
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, TypeVar

import yaml

ScorerName = Literal["action_quick", "action_by_words", "ranking", "passage"]
Signals = Mapping[str, float]
# By scorer and signal. A scorer with a bias weighs its options against "none of them", whose log-odds are 0.
Weights = Mapping[ScorerName, Mapping[str, float]]

WEIGHTS_FILE = Path(__file__).with_name("weights.yaml")
BIAS = "bias"

_Option = TypeVar("_Option", bound=Hashable)


@cache
def shipped_weights() -> Weights:
    weights: Weights = yaml.safe_load(WEIGHTS_FILE.read_bytes())
    return weights


def weights_digest(weights: Weights) -> str:
    return hashlib.sha256(json.dumps(weights, sort_keys=True).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class ScoredOptions:
    """What a scorer was given to choose from: actions by their keys, or windows."""

    scorer: ScorerName
    options: Mapping[Hashable, Signals]


class Scorer:
    """For one question. It keeps what it was asked to choose from, so that a label can make an example of it."""

    def __init__(self, weights: Weights | None = None) -> None:
        self.weights = weights or shipped_weights()
        self.scored: list[ScoredOptions] = []

    def score(self, name: ScorerName, signals: Signals) -> float:
        """Signals without a weight do not count."""
        return float(
            sum(weight * (1 if each == BIAS else signals[each]) for each, weight in self.weights[name].items())
        )

    def choose(self, name: ScorerName, options: Mapping[_Option, Signals]) -> dict[_Option, float]:
        """The log-odds of options of which one, or none, is to be taken."""
        self.scored.append(ScoredOptions(name, {key: dict(signals) for key, signals in options.items()}))
        return {key: self.score(name, signals) for key, signals in options.items()}
