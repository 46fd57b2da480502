"""Ask: try a question. It is audited like any other, but opens no ticket."""

import secrets
from dataclasses import replace

from fastapi import APIRouter, HTTPException, Response

from agent.audit.records import subgraph_of
from agent.domain.answers import ASK_A_HUMAN, MAX_QUESTION_CHARACTERS, Question, checked
from agent.errors import Refusal
from agent.stores.audit import chain
from agent.stores.rates import check_rate
from connectors.console.pictures.graph import draw_graph
from connectors.console.visits import Field, Prose, Visiting, Word

router = APIRouter()


@router.get("")
def form(visit: Visiting, question: Word = "") -> Response:
    return visit.page("ask", question=question, person="", answer=None, longest=MAX_QUESTION_CHARACTERS)


@router.post("")
def ask(visit: Visiting, question: Prose = "", person: Field = "", follows: Field = "", choice: Field = "") -> Response:
    asker, other = visit.person, person if person.lower() != visit.person.email else ""
    if other and not visit.is_admin:
        raise HTTPException(403, "Only an admin may ask as someone else.")
    asked = Question(question, follows=follows or None, choice=choice or None, opens_ticket=False)
    try:
        limit = visit.runtime.settings.questions_per_minute
        check_rate(visit.database, f"console:{visit.person.email}", limit, "questions in a minute")
        checked(asked)
        if other:
            asker = visit.assistant.identities.by_email(other).without_profile()
            # First, so that no answer is seen without it.
            visit.audit("asked_as", asker.email)
        # A conversation of its own, so that going on from an answer never changes what a chat remembers.
        conversation, via = f"console {secrets.token_hex(16)}", f"console {visit.actor}"
        answer = visit.assistant.ask(replace(asked, asker=asker, conversation=conversation, via=via))
        with visit.database.connection() as connection:
            entities, relations = subgraph_of(chain.by_trace_id(connection, answer.trace_id).content)
    except Refusal as refusal:
        return visit.page("ask", refusal, question=question, person=other, answer=None, longest=MAX_QUESTION_CHARACTERS)
    # The relations that the answer cites, and those of the rules that it cites.
    cited = {citation.fact for citation in answer.citations}
    picture = draw_graph(entities, [each for each in relations if each.title in cited or each.origin in cited])
    options = [option for option in answer.options if option.key != ASK_A_HUMAN]
    form = {"question": answer.question, "person": other, "longest": MAX_QUESTION_CHARACTERS}
    return visit.page("ask", answer=answer, asker=asker, options=options, picture=picture, **form)
