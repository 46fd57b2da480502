"""Whether a verdict covers the whole question, or only the action without what the question adds to it."""

from collections.abc import Sequence

from agent.documents.passages import Window
from agent.drafting.gap_text import Gap
from agent.drafting.model.picked_text import quoted_runs
from agent.drafting.passage_text import rules_in
from agent.flow.results import Check, Findings
from agent.flow.tools import Tools
from agent.flow.unreviewed import not_dismissed
from agent.language.grammar import grammar, key_words
from agent.language.words import LANGUAGES, closest, fold, stands_in, words
from agent.retrieval.addition_passages import AdditionMention, mentions, nearest_in_meaning
from agent.understanding.additions import Addition
from agent.understanding.case import Permission
from agent.understanding.parsing import ParsedQuestion
from agent.verdicts.decide import Decision
from graph_schema.service_desk import kind_of

_MOST_QUOTED = 3


def gap_in(decision: Decision, permission: Permission, question: ParsedQuestion, tools: Tools) -> Gap | None:
    """None if the verdict may be given."""
    action, found = permission.action.key, dict[Addition, list[AdditionMention]]()
    own, stance = tools.lexicon.passages_on(action), decision.stance(permission.kind)
    for addition in permission.additions:
        said = mentions(addition, action, question.language, tools.snapshot, tools.lexicon)
        # A permission for another action is not to be read without its own verdict.
        said = [each for each in said if not (each.permits and rules_in(each.window, tools.lexicon))]
        if addition.kind in ("detail", "other_action"):
            said = [each for each in said if each.names_action]
        if addition.kind == "detail":
            said = [each for each in said if each.restricts or (stance == "no" and _is_own_section(each))]
        if addition.kind == "other_action" and stance != "yes":
            # The rules' own passages may have the verb as another word for the action.
            said = [each for each in said if each.permits or each.window.passage not in own]
        if stance == "no" and addition.kind != "other_action":
            is_narrow = _stands_under_another_heading(decision, action, question, tools)
            said = [m for m in said if m.names_action and (m.permits or (is_narrow and _is_own_section(m)))]
        if _withholds(addition, stance, said):
            found[addition] = said
    if not found:
        return None

    def is_safe(window: Window) -> bool:
        """Without another action's rule, which an exception may take back, also one that the asker cannot read."""
        return set(rules_in(window, tools.lexicon)) <= set(tools.lexicon.rules_of(action))

    sentences = [mention.window for said in found.values() for mention in said[:2]]
    if windows := dict.fromkeys(each.widened() if is_safe(each.widened()) else each for each in sentences):
        return Gap(action, tuple(found), tuple(windows)[:_MOST_QUOTED], is_spelt_out=True)
    added = " ".join(each.text for each in found)
    nearest = nearest_in_meaning(added, action, tools.snapshot, tools.lexicon, tools.models)
    return Gap(action, tuple(found), tuple(filter(is_safe, nearest)), is_spelt_out=False)


def covered_additions(check: Check, decision: Decision, permission: Permission, tools: Tools) -> list[Addition]:
    """Those that a permitting rule's own words include, as the chat model reads them. No other text covers one."""
    quotes = [quote for unit in decision.units if unit.affirms for quote in tools.lexicon.quotes(unit.key)]
    proven = [each.words for each in check.reply.covered if any(stands_in(each.by, quote) for quote in quotes)]
    return [each for each in permission.additions if any(stands_in(each.text, said) for said in proven)]


def restricting_text(check: Check, permission: Permission, found: Findings, tools: Tools) -> tuple[Window, ...]:
    """What the chat model holds against the verdict, without the rules that the verdict has weighed.

    A reviewed rule of another kind is no objection either: a duty that comes with an action does not forbid it.
    """
    lexicon = tools.lexicon
    own = lexicon.rules_of(permission.action.key)

    def is_weighed(rule: str) -> bool:
        return rule in own or all(kind_of(each.fact) not in (permission.kind, None) for each in lexicon.entities[rule])

    picked = not_dismissed(check.shown.picked(check.reply.restricting), found, tools)
    return tuple(quoted_runs(each for each in picked if not any(map(is_weighed, rules_in(each, lexicon)))))


def gap_after_check(
    check: Check, restricting: Sequence[Window], decision: Decision, permission: Permission, tools: Tools
) -> Gap | None:
    """None if the verdict may be given."""
    ruling_out = (
        ("another_person", "circumstance") if decision.stance(permission.kind) == "yes" else ("another_person",)
    )
    additions = tuple(each for each in permission.additions if restricting or each.kind in ruling_out)
    # A permission for another action is not to be read without its own verdict.
    bearing = (
        each for each in quoted_runs(check.shown.picked(check.reply.bearing)) if not rules_in(each, tools.lexicon)
    )
    quoted = tuple(dict.fromkeys([*restricting, *bearing]))[:_MOST_QUOTED]
    return Gap(permission.action.key, additions, quoted, is_spelt_out=bool(quoted)) if additions else None


def _withholds(addition: Addition, stance: str, said: Sequence[AdditionMention]) -> bool:
    if stance == "yes":
        return addition.kind != "detail" or bool(said)
    if stance == "conditional" and addition.kind in ("another_person", "circumstance"):
        # It may be one of the open conditions in other words, and the answer says that it was not weighed.
        return addition.kind == "another_person" or any(each.restricts and each.is_beside_rules for each in said)
    return bool(said)


def _is_own_section(mention: AdditionMention) -> bool:
    return mention.is_in_heading and not mention.restricts


def _stands_under_another_heading(decision: Decision, action: str, question: ParsedQuestion, tools: Tools) -> bool:
    """A ban under the heading "Laptop" says nothing of phones, where these have a section of their own."""
    lexicon = tools.lexicon
    keys = (action, *lexicon.lineage(decision.roles))
    known = [*question.words, *(word for key in keys for name in lexicon.names(key) for word in words(name))]
    passages = [passage for unit in decision.units for passage in lexicon.rule_passages.get(unit.key, ())]
    headings = [(passage.section or passage.title).rpartition(" › ")[2] for passage in passages]

    def is_foreign(heading: str) -> bool:
        own = [fold(word) for word in key_words(heading) if not word.isdigit()]
        is_general = any(grammar(each).additions.general_headings.search(" ".join(own)) for each in LANGUAGES)
        return bool(own) and not is_general and not any(closest(word, known, question.language) for word in own)

    return bool(headings) and all(map(is_foreign, headings))
