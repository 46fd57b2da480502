"""The results of the chat models' exams."""

from dataclasses import asdict, dataclass

from psycopg.types.json import Jsonb
from pydantic import BaseModel

from agent.stores.audit import chain
from agent.stores.database import Connection, Database

_SAME = "(model, url, reasoning_effort, exam_digest)"
_GIVEN = "%(model)s, %(url)s, %(reasoning_effort)s, %(exam_digest)s"


@dataclass(frozen=True)
class Examinee:
    """What a result holds for. With any of this changed, the exam is taken again."""

    # With its provider.
    model: str
    url: str
    reasoning_effort: str
    exam_digest: str


class ExamResult(BaseModel):
    model: str
    has_passed: bool
    items: int
    # The others were missed, answered wrongly, or not asked once the model had failed.
    right: int
    # The kinds of item whose reply would have misled an asker, and those where it only found nothing.
    wrong: list[str] = []
    missed: list[str] = []
    # What to do about replies that could not be read.
    advice: str | None = None

    @property
    def summary(self) -> str:
        lists = (("wrong", self.wrong), ("missed", self.missed))
        slips = "".join(f"; {name}: {', '.join(dict.fromkeys(kinds))}" for name, kinds in lists if kinds)
        if self.has_passed:
            return f"{self.model} passed the exam ({self.right} of {self.items} right{slips}). Its readings are used."
        marked = self.right + len(self.wrong) + len(self.missed)
        return (
            f"{self.model} failed the exam ({self.right} right of the {marked} marked{slips}). It only suggests "
            "questions back, and answers come as without a chat model. "
            f"{self.advice or 'Choose a stronger model.'} `proviso doctor` takes the exam again."
        )


def exam_result(connection: Connection, examinee: Examinee) -> ExamResult | None:
    row = connection.execute(f"SELECT result FROM exam_results WHERE {_SAME} = ({_GIVEN})", asdict(examinee)).fetchone()
    return ExamResult.model_validate(row["result"]) if row else None


def store_exam_result(database: Database, examinee: Examinee, result: ExamResult) -> None:
    with database.transaction() as connection:
        # The chain's lock comes first, so that the newest record is of the result that holds.
        content = {"summary": result.summary, **asdict(examinee), **result.model_dump()}
        chain.append_event(connection, "exam_passed" if result.has_passed else "exam_failed", content)
        connection.execute(
            f"""INSERT INTO exam_results VALUES ({_GIVEN}, %(result)s)
                ON CONFLICT {_SAME} DO UPDATE SET result = excluded.result, taken_at = now()""",
            asdict(examinee) | {"result": Jsonb(result.model_dump())},
        )
