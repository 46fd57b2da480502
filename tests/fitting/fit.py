"""`make fit`: fits the shipped weights to the labelled domains, and scores each domain with weights that lack it."""

import argparse
import json
import tempfile
from contextlib import ExitStack, closing
from dataclasses import asdict
from datetime import date
from pathlib import Path
from unittest import mock

import numpy as np
import yaml
from sklearn.linear_model import LogisticRegression

from agent import clock
from agent.evaluation.examples import Example, comparisons
from agent.evaluation.report import figures
from agent.evaluation.running import Evaluator
from agent.models.weights import BIAS, WEIGHTS_FILE, Scorer, shipped_weights
from agent.stores.calibrations import SHIPPED_THRESHOLD
from agent.stores.embedded import EmbeddedPostgres
from agent.stores.graph import EmbeddedGraph
from tests.benchmarks.sites import catalogue_of, ingest_and_extract, quietly
from tests.fitting.actions import action_examples
from tests.support.site import Site, forget_own_settings

DOMAINS = Path(__file__).parents[1] / "data" / "fitting"
EXAMPLES = Path("build/fit")
# Some of their rules hold only for a time.
LABELLED_ON = date(2027, 1, 1)
# scikit-learn's C, for signals that are scaled to a like spread.
LOOSENESS = 0.5


def fit_scorer(examples, names):
    rows, counts = comparisons(examples, names)
    # A rare signal is not scaled up, so its few examples move it little.
    spread = np.array([np.sqrt(np.mean(column[column != 0] ** 2)) if column.any() else 1.0 for column in rows.T])
    # The bias and the signals that span much of their range are to be held back least.
    spread = np.minimum(spread, np.where(rows.std(axis=0) > 0.2 * spread, rows.std(axis=0), spread)) / 2
    both_ways = np.vstack([rows, -rows]) / spread
    model = LogisticRegression(C=LOOSENESS / 2, fit_intercept=False, max_iter=1000, tol=1e-8)
    model.fit(both_ways, np.repeat([1, 0], len(rows)), sample_weight=np.tile(counts, 2))
    return {name: round(float(weight), 3) for name, weight in zip(names, model.coef_[0] / spread, strict=True)}


def fit_weights(examples, scorers, left_out=None):
    """`examples` are by domain. The signals are those that the file names."""
    kept = [each for domain, own in examples.items() if domain != left_out for each in own]
    return {
        name: fit_scorer([each for each in kept if each.scorer == name], list(old)) if name in scorers else old
        for name, old in shipped_weights().items()
    }


def choices_made(examples, weights, name):
    """How many examples there are, and in how many a right or a wrong option is taken."""
    scorer, right, wrong = Scorer(weights), 0, 0
    own = [each for each in examples if each.scorer == name]
    for each in own:
        scores = np.array([scorer.score(name, signals) for signals in (*each.right, *each.wrong)])
        if BIAS not in weights[name] or np.exp(scores.max()) / (1 + np.exp(scores).sum()) >= SHIPPED_THRESHOLD:
            right, wrong = right + (scores.argmax() < len(each.right)), wrong + (scores.argmax() >= len(each.right))
    return f"{name} {right} right and {wrong} wrong of {len(own)} ({sum(bool(each.right) for each in own)} possible)"


def open_site(stack, domain, homes):
    """With the models that the environment names, but never its stores."""
    home = (homes or Path(stack.enter_context(tempfile.TemporaryDirectory()))).resolve() / domain
    is_new = not home.exists()
    for server in () if homes else (EmbeddedPostgres, EmbeddedGraph):
        stack.callback(server(home).stop)
    site = stack.enter_context(closing(Site(home=home)))
    if is_new:
        ingest_and_extract(site, DOMAINS / domain)
    return site


def ask(site, domain, weights, threshold):
    return Evaluator(site.assistant, catalogue_of(DOMAINS / domain)).run_with(lambda _: weights, threshold, quietly)


def write_weights(weights):
    heading = "# Log-odds for each signal, by scorer. Written by `make fit`; docs/fitting.md says how.\n"
    WEIGHTS_FILE.write_text(heading + yaml.safe_dump(weights, sort_keys=False), encoding="utf-8")


def main():
    every = sorted(each.name for each in DOMAINS.iterdir() if each.is_dir())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scorers", nargs="+", default=list(shipped_weights()), choices=list(shipped_weights()))
    parser.add_argument("--ask", nargs="*", default=every, choices=every, help=f"for the rest, {EXAMPLES} is read")
    parser.add_argument("--homes", type=Path, help="keeps the ingested domains there for the next run")
    parser.add_argument("--no-answers", action="store_true", help="only count the scorers' own choices")
    chosen = parser.parse_args()
    forget_own_settings(but=("PROVISO_EMBEDDER", "PROVISO_RERANKER", "PROVISO_MODEL_"))
    EXAMPLES.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        stack.enter_context(mock.patch.object(clock, "today", lambda: LABELLED_ON))
        sites = {domain: open_site(stack, domain, chosen.homes) for domain in chosen.ask}
        for domain, site in sites.items():
            _, found = ask(site, domain, shipped_weights(), 0.0)
            found += action_examples(site, DOMAINS / domain, [*catalogue_of(DOMAINS / domain).lines.values()])
            (EXAMPLES / f"{domain}.json").write_text(json.dumps([asdict(each) for each in found], default=float))
        saved = {path.stem: json.loads(path.read_text()) for path in sorted(EXAMPLES.glob("*.json"))}
        examples = {domain: [Example(**each) for each in found] for domain, found in saved.items()}
        for domain in examples:
            weights = fit_weights(examples, chosen.scorers, left_out=domain)
            print(f"{domain}:", "; ".join(choices_made(examples[domain], weights, name) for name in chosen.scorers))
            if domain in sites and not chosen.no_answers:
                found = figures(ask(sites[domain], domain, weights, SHIPPED_THRESHOLD)[0])
                print(
                    f"{domain}: {found.correct:.3f} correct, {found.wrong:.3f} wrong, {found.leaks} leaks", flush=True
                )
    write_weights(fit_weights(examples, chosen.scorers))


if __name__ == "__main__":
    main()
