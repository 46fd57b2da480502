"""Ask: try a question."""

from fastapi import APIRouter, HTTPException, Response, status

from agent.console.trials import try_question
from agent.domain.answers import ASK_A_HUMAN, MAX_QUESTION_CHARACTERS, Question
from agent.errors import Refusal
from agent.stores.rates import count_message
from connectors.console.fields import Field, Prose, Word
from connectors.console.pictures.graph import draw_graph
from connectors.console.problems import status_of
from connectors.console.visits import Visit, Visiting

router = APIRouter()


@router.get("")
def form(visit: Visiting, question: Word = "") -> Response:
    return _page(visit, question)


@router.post("")
def ask(visit: Visiting, question: Prose = "", person: Field = "", follows: Field = "", choice: Field = "") -> Response:
    other = person if person.lower() != visit.person.email else ""
    if other and not visit.is_admin:
        raise HTTPException(status.HTTP_403_FORBIDDEN, "Only an admin may ask as someone else.")
    limit = visit.runtime.settings.questions_per_minute
    with visit.database.connection() as connection:
        if count_message(connection, f"console:{visit.person.email}") > limit:
            problem = f"That is more than {limit} questions in a minute."
            return _page(visit, question, other, status.HTTP_429_TOO_MANY_REQUESTS, problem=problem)
    try:
        asked = Question(question, follows=follows or None, choice=choice or None)
        trial = try_question(visit.assistant, asked, visit.person, other)
    except Refusal as refusal:
        return _page(visit, question, other, status_of(refusal), problem=str(refusal))
    options = [option for option in trial.answer.options if option.key != ASK_A_HUMAN]
    picture = draw_graph(trial.entities, trial.relations)
    return _page(visit, trial.answer.question, other, trial=trial, options=options, picture=picture)


def _page(visit: Visit, question: str, person: str = "", code: int = status.HTTP_200_OK, **more: object) -> Response:
    values = {"problem": None, "trial": None} | more
    return visit.page("ask", code, question=question, person=person, longest=MAX_QUESTION_CHARACTERS, **values)
