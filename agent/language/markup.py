"""What a text must not be able to do: link or mention in a chat, or give orders to a chat model."""

import re

from agent.language.lists import Phrases, WordLists
from agent.language.words import fold

# Addresses, bare domains, mentions, channels and the markup of Slack and Teams.
_LINK = re.compile(r"://|@|[^\W_]{2}\.[^\W\d_]{2}|[^\W_]\.[^\W\d_]{2,}(?![.\w])|[<>\[\]#`*]")
_WORD_OR_COLON = re.compile(r"[^\W_]+|:")


class OrderWords(WordLists):
    # Narrow, since a policy on the use of chatbots must stay readable.
    addresses_a_model: Phrases


def links_in(text: str) -> set[str]:
    return {link.strip("\"'“”„«»().,;:!?") for link in text.split() if _LINK.search(link)}


def addresses_a_model(sentence: str) -> bool:
    return OrderWords.load().addresses_a_model.search(" ".join(_WORD_OR_COLON.findall(fold(sentence)))) is not None
