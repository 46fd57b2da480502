"""Which settings of the chat model are refused, and what is loaded without one."""

import subprocess
import sys

import pytest

from agent.errors import Refusal
from agent.models.chat.settings import ChatSettings


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"MODEL": "gpt"}, "PROVISO_CHAT_MODEL: must be PROVIDER:MODEL"),
        ({"MODEL": "openai:gpt"}, "needs PROVISO_CHAT_API_KEY"),
        ({"MODEL": "azure:gpt", "API_KEY": "k"}, "needs PROVISO_CHAT_URL"),
        ({"MODEL": "ollama:m:8b", "URL": "http://a:secret@127.0.0.1"}, "PROVISO_CHAT_URL: must hold no password"),
        ({"MODEL": "ollama:m", "TIMEOUT_SECONDS": "0"}, "PROVISO_CHAT_TIMEOUT_SECONDS"),
        ({"MODEL": "ollama:m", "REASONING_EFFORT": "hard"}, "PROVISO_CHAT_REASONING_EFFORT: .*'low', 'medium'"),
    ],
)
def test_settings_that_cannot_work_are_refused_by_name(monkeypatch, given, message):
    for name, value in given.items():
        monkeypatch.setenv(f"PROVISO_CHAT_{name}", value)
    with pytest.raises(Refusal, match=message) as refused:
        ChatSettings.from_environment()
    assert "secret" not in str(refused.value)


def test_no_provider_library_is_loaded_without_a_model():
    code = (
        "import sys, agent.service.assistant; print({'openai', 'anthropic', 'ollama', 'langchain'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
