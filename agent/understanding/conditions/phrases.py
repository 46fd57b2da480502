"""A condition that is stated without a verb of its own: "with a permit", "an encrypted stick"."""

from agent.understanding.conditions.mentions import STATUSES
from agent.understanding.conditions.points import QUALIFICATIONS
from agent.understanding.conditions.stances import Stance


class PhraseStance(Stance):
    def _is_clear(self, is_strict: bool, is_denied: bool) -> bool:
        text, grammar, span, setting = self.text, self.text.grammar, self.part.span, self.setting
        rest = [i for i in self._rest if i not in self._negations and i not in text.in_notions]
        if text.has(rest, grammar.denials | grammar.alternatives) or text.has(self._lead, grammar.limiters):
            return False
        if not self.part.is_request and not self._is_firm(is_strict, rest):
            return False
        left_over = [i for i in self._left_over if i in self._phrase and i not in setting.of_action]
        if is_strict and not self.part.is_request:
            left_over = [i for i in self._left_over if i not in setting.of_action or i in self._phrase]
        if left_over and (is_strict or self._negations or left_over[0] < max(self.mention.positions)):
            return False
        if self._negations:
            return True
        if text.has(self._before, grammar.without) or (is_strict and text.has(rest, grammar.limiters)):
            return False
        if self._is_at_another_time or not self._has_its_prepositions(is_strict):
            return False
        first = self.mention.matches[0]
        if text.has(self._lead, grammar.with_) or (first.said.lead and first.said.lead == first.needed.lead):
            return True
        if self.mention.notions & (STATUSES | QUALIFICATIONS):
            said = [each.said for each in self.mention.matches if each.needed.notions & STATUSES]
            things = {each.said.span.start for each in self.mention.matches if self.finder.is_of_action(each.needed)}
            is_adjective = said and all(each.span.stop in things or each.span.start - 1 in things for each in said)
            if "after" in self._leading or not is_adjective or self.mention.notions & QUALIFICATIONS:
                return "after" in self._leading
        return self._describes_the_action(span, is_strict)

    def _describes_the_action(self, span: range, is_strict: bool) -> bool:
        """As in "may I use an encrypted stick?", and not in "may I encrypt the stick?" or "do I need one?"."""
        text, modal = self.text, self.text.modal
        telling = {
            i for each in self.mention.matches if not self.finder.is_of_action(each.needed) for i in each.said.span
        }
        naming = [i for i in span if i in self.setting.of_action and i not in self.mention.positions]
        if modal is None or not telling or text.says(self._rest, text.known.obtaining):
            return False
        content = [i for i in text.content(range(modal + 1, span.stop)) if i not in text.fillers]
        is_verb = telling.intersection(content[-1:] if text.grammar.verb_comes_last else content[:1])
        is_asked_for = self.setting.asks_for_a_duty or text.has(span, text.grammar.wishes - text.known.able)
        is_adjunct = any(each.said.lead for each in self.mention.matches)
        if is_asked_for and not (
            (is_adjunct and naming and min(naming) < min(telling)) or (is_adjunct and not is_strict)
        ):
            return False
        around = range(min(self.mention.positions) - 1, max(self.mention.positions) + 2)
        is_attached = not self.setting.of_action.isdisjoint(around) and len(self.mention.matches) > 1
        return not is_verb and (not is_strict or is_attached or (is_adjunct and bool(naming)))
