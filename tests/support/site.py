"""A Proviso installation in the test's own process, and the same one through the command line."""

import io
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

from agent.domain.answers import Question
from agent.drafting.wording import messages
from agent.ingest.sync.folders import ingest
from agent.review.backfill import ReviewSettings, backfill
from agent.runtime import Runtime
from agent.service.assistant import Assistant
from agent.settings import Settings
from connectors.cli.app import main
from connectors.sources.folder import list_folder
from tests.support.audit import read_record

PROVISO = str(Path(sys.executable).with_name("proviso"))


class Site:
    def __init__(self, **settings):
        self.settings = settings
        self.runtime = Runtime(Settings(**settings))
        self.assistant = Assistant(self.runtime)

    def ingest(self, knowledge, progress=lambda stage, done, total: None, allows_deletions=False):
        """`knowledge` is a path or a `Folder`. Extraction follows, as after the command, but to its end."""
        if isinstance(knowledge, Path):
            report = ingest(list_folder(knowledge), self.runtime, progress, allows_deletions)
            if ReviewSettings.from_environment().extraction:
                assert not backfill(self.runtime).failed
            return report
        with tempfile.TemporaryDirectory() as scratch:
            return self.ingest(knowledge.write(Path(scratch)), progress, allows_deletions)

    def ask(self, text, person=None, **options):
        return self.assistant.ask(Question(text, person and f"{person}@example.org", **options))

    def audit(self, answer):
        with self.runtime.database.connection() as connection:
            return read_record(connection, answer.trace_id)

    def sql(self, statement, *parameters):
        with self.runtime.database.connection() as connection:
            cursor = connection.execute(statement, parameters or None)
            return cursor.fetchall() if cursor.description else None

    def command(self, *arguments, stdin=None):
        return run_command(*arguments, stdin=stdin, **self.settings)

    def close(self):
        self.assistant.close()
        self.runtime.close()


def forget_own_settings(but=("PROVISO_MODEL_CACHE",)):
    """The developer's own must not send test data to real stores, collectors, chats or ticket systems."""
    for name in list(os.environ):
        if name.startswith(("PROVISO_", "OTEL_", "SLACK_")) and not name.startswith(but):
            del os.environ[name]


def environment(**settings):
    return os.environ | {f"PROVISO_{name.upper()}": str(value) for name, value in settings.items()}


def run_command(*arguments, stdin=None, **settings):
    """In this process, which has the models loaded. `proviso` below starts a real one."""
    out, err, status = io.StringIO(), io.StringIO(), 0
    with (
        mock.patch.dict(os.environ, environment(**settings)),
        mock.patch.multiple(
            sys, argv=["proviso", *map(str, arguments)], stdin=io.StringIO(stdin), stdout=out, stderr=err
        ),
    ):
        try:
            main()
        except SystemExit as ended:
            status = ended.code
    return subprocess.CompletedProcess(arguments, status, out.getvalue(), err.getvalue())


def proviso(*arguments, stdin=None, **settings):
    command = [PROVISO, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, env=environment(**settings), capture_output=True, text=True, timeout=300
    )


def is_held_back(answer, *sentences):
    """Whether it gives no verdict because of unreviewed text, and quotes these sentences."""
    is_open = (answer.outcome, answer.verdict, answer.value, answer.ticket) == ("answered", None, None, None)
    is_quoted = all(each in answer.text and any(each in c.quote for c in answer.citations) for each in sentences)
    return is_open and is_quoted and messages(answer.language)["may_change"] in answer.text


def what_the_asker_gets(answer):
    return answer.model_dump(exclude={"trace_id", "elapsed_ms"})
