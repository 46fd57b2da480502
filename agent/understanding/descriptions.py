"""Where a question describes a thing by another, and asks about it: "How old is the town where Ada lives?"."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agent.grouping import runs
from agent.language.lists import Phrases, WordLists, Words
from agent.language.names import names_in
from agent.language.spans import find_words
from agent.understanding.parsing import ParsedQuestion


class DescriptionForms(WordLists):
    section = "descriptions"

    # The forms are matched with "@" for each name, and "x" for each content word that is not `kept`.
    kept: Words
    clause: Phrases
    phrase: Phrases
    naming: Words  # ask no more than who or what the described thing is


@dataclass(frozen=True)
class Description:
    """Positions of the question's content words. In the example: "Ada", "town lives" and "old"."""

    start: frozenset[int]
    inner: frozenset[int]
    outer: frozenset[int]
    # All the names in the question.
    names: list[frozenset[int]]
    # A clause, or a phrase within a phrase. A lone "the x of y" is mostly no hop.
    is_nested: bool


def description_in(question: ParsedQuestion, titles: Iterable[range] = ()) -> Description | None:
    """The innermost. `titles` count as names. None if nothing is asked but the described thing itself."""
    forms, grammar = DescriptionForms.load(question.language), question.grammar
    # An initial or a "St." seems to end a sentence, so all of them count unless the asker tells their own story.
    asking = sorted(question.asking) if question.has(question.whole, grammar.first_person) else question.whole
    named = {i for span in (*names_in(question), *titles) for i in span}.intersection(asking)
    content = set(question.skip(question.content(asking), forms.kept))
    tokens = _masked(question, asking, named, content)

    def spans(form: re.Pattern[str]) -> list[set[int]]:
        found = find_words(form, " ".join(token for token, _ in tokens))
        return [{i for n in each for i in tokens[n][1]} for each in found]

    clauses = spans(forms.clause)
    own = min((*spans(forms.phrase), *clauses), key=lambda each: (not each & named, len(each - named)), default=None)
    telling = set(question.skip(content - named - question.fillers, forms.naming))
    if own is None or not (outer := telling - own):
        return None
    first = min(own)
    is_governed = any(i - 1 in content and question.has([i], grammar.queries.of) for i in (first - 1, first))
    names = [frozenset(run) & content for run in runs(sorted(named), lambda run, i: i == run[-1] + 1)]
    start, inner = frozenset(own & named & content), frozenset(own & telling)
    return Description(start, inner, frozenset(outer), list(filter(None, names)), bool(clauses) or is_governed)


def _masked(
    question: ParsedQuestion, asking: Sequence[int], named: set[int], content: set[int]
) -> list[tuple[str, list[int]]]:
    """Each token with its words. Where a comma opens every clause, it is a token too."""
    tokens: list[tuple[str, list[int]]] = []
    for i in asking:
        token = "@" if i in named else "x" if i in content else question.words[i]
        if tokens and question.grammar.verb_comes_last and "," in question.gap_before(i):
            tokens.append((",", []))
        if tokens and token == tokens[-1][0] == "@":
            tokens[-1][1].append(i)
        else:
            tokens.append((token, [i]))
    return tokens
