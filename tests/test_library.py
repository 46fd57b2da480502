import os
from unittest import mock

import pytest

import proviso
from tests.support.folders import MAY_LEND
from tests.support.site import environment


def test_the_python_entry_point(shared_library):
    with mock.patch.dict(os.environ, environment(**shared_library.settings)), proviso.Proviso() as client:
        first = client.ask(MAY_LEND, asker="clerk@example.org", conversation="c")
        second = client.ask(choice="yes", follows=first.trace_id, asker="clerk@example.org")
        last = client.ask("yes", asker="clerk@example.org", conversation="c")
        assert [each.verdict for each in (first, second, last)] == ["conditional", "conditional", "yes"]
        assert isinstance(last, proviso.Answer) and client.ask(MAY_LEND).outcome == "clarify"
        with pytest.raises(proviso.Refusal, match="Unknown person"):
            client.ask(MAY_LEND, asker="stranger@example.org")
