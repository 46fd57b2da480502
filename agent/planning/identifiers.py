"""Tells a question that its identifier settles, and that therefore needs no chat model to read it."""

from agent.domain.people import Person
from agent.models.search_models import Models
from agent.planning.planner import propose_plans
from agent.understanding.anchors import find_anchors, looks_like_known_code, unknown_codes
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.reading import understand

_BEYOND_DOUBT = 0.9
# Such as the "mean" of "What does it mean?".
_FURTHER_WORDS = 1


def is_settled_by_identifier(question: ParsedQuestion, person: Person, lexicon: Lexicon, models: Models) -> bool:
    """Whether the question names an identifier, and says nothing that the local plan for it leaves out."""
    if question.modal is not None or len(question.sentences) > 1:
        return False
    anchors, grammar = find_anchors(question, lexicon), question.grammar
    if any(looks_like_known_code(code, lexicon) for code in unknown_codes(question, anchors, lexicon.ontology)):
        return not question.has(question.whole, grammar.both)
    if not any(anchor.method == "identifier" and anchor.confidence == 1 for anchor in anchors):
        return False
    case = understand(question, person, None, lexicon, models)
    if (best := next(iter(propose_plans(case, lexicon, models)), None)) is None:
        return False
    named = {at for anchor in case.anchors for at in anchor.span}.union(*case.schema.mentioned.values())
    says_no_more = len(set(question.content(question.whole)) - named - question.fillers) <= _FURTHER_WORDS
    if best.purpose == "fault":
        return says_no_more and not question.has(question.whole, grammar.negations)
    is_sure = best.confidence >= _BEYOND_DOUBT and not best.unexplained
    return is_sure and (best.purpose == "pattern" or (best.purpose == "list" and says_no_more))
