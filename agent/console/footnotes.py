"""An answer for an employee: numbered sources in place of the tags of facts and passages."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from agent.documents.quotes import fold_markup
from agent.domain.answers import Answer, Citation
from agent.drafting.wording import TAG

_TAGS_IN_A_ROW = re.compile(rf" ?(?:{TAG.pattern})+")


@dataclass(frozen=True)
class Footnoted:
    # Each stretch of text, and the numbers of the sources that follow it.
    stretches: list[tuple[str, list[int]]]
    # Counted from 1, and tagged with their numbers.
    sources: list[Citation]


def footnoted(answer: Answer, titles: Mapping[str, str]) -> Footnoted:
    """A quote that is part of another has that one's number. Shared vocabulary has no document, and gets none."""
    cited = [each for each in answer.citations if each.document]
    widest = {each.tag: _widest(each, cited) for each in cited}
    sources: list[Citation] = []

    def number(tag: str) -> int:
        if widest[tag] not in sources:
            sources.append(widest[tag])
        return sources.index(widest[tag]) + 1

    stretches, start = [], 0
    for tags in _TAGS_IN_A_ROW.finditer(answer.text):
        numbers = {number(tag) for tag in TAG.findall(tags[0]) if tag in widest}
        stretches.append((answer.text[start : tags.start()], sorted(numbers)))
        start = tags.end()
    numbered = [
        each.model_copy(update={"tag": str(n), "fact": None, "title": titles[each.document]})
        for n, each in enumerate(sources, 1)
    ]
    return Footnoted([*stretches, (answer.text[start:], [])], numbered)


def _widest(citation: Citation, cited: list[Citation]) -> Citation:
    quote = fold_markup(citation.quote)
    beside = (each for each in cited if (each.document, each.section) == (citation.document, citation.section))
    return max((each for each in beside if quote in fold_markup(each.quote)), key=lambda each: len(each.quote))
