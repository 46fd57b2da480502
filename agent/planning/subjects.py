"""Which noun a filter describes, and so which entity along the way it tests."""

from collections.abc import Collection

from agent.planning.clues import Clues
from agent.planning.directions import has_article, leads_to_noun
from agent.planning.mentions import PARTIAL


def is_noun(clues: Clues, position: int) -> bool:
    """Whether it names a class, or stands where a relation's word names its far end."""
    question, mentions = clues.question, clues.mentions
    if position in clues.named:
        return False
    if mentions.best(position, "class") >= PARTIAL:
        return True
    is_head = position == clues.request.head and clues.request.is_noun
    is_link = any(each.link_at(position) is not None for each in clues.chains.values())
    is_led = has_article(question, position) or any(each.words.stop == position for each in clues.degrees)
    is_led |= any(each.words.stop == position and each.kind != "denying" for each in clues.markers)
    return mentions.best(position, "relation") >= PARTIAL and (is_head or is_link or is_led)


def described_noun(clues: Clues, words: Collection[int], may_follow: bool = False) -> int | None:
    """None where the words describe what is asked for, and no noun names that."""
    question, own = clues.question, clues.small_words
    first, last = min(words), max(words)
    if may_follow and last + 1 in question.after(last) and is_noun(clues, last + 1):
        return last + 1
    # In "no A and no B", both describe the same.
    joined = question.has(range(first)[-2:], question.grammar.both) or question.has([first], own.nor)
    first = min((each.words.start for each in clues.markers if joined and each.words.start < first), default=first)
    if not (nouns := [i for i in range(first) if is_noun(clues, i)]):
        return None
    between = range(nouns[-1] + 1, first + 1)
    is_relative = question.has(between, own.relatives) or "," in question.gap_before(between.start)
    # In "which ships of the owner have ...", the verb is the first noun's.
    return nouns[0] if question.has(between, own.finite) and not is_relative else nouns[-1]


def classes_named(clues: Clues, noun: int) -> set[str]:
    mentions, relations = clues.mentions, clues.vocabulary.relations
    said = (each for kind in ("class", "relation") for each in mentions.elements(kind))
    named = [each for each in said if mentions.strength(each, noun) >= PARTIAL]
    classes = {each.name for each in named if each.kind == "class"}
    ends = ((relations[each.name], leads_to_noun(clues, noun, each)) for each in named if not classes)
    return classes.union(*(relation.targets if forward else relation.origins for relation, forward in ends))
