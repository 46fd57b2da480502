"""Messages become Adaptive Cards."""

import json

import pytest

from agent.chat.platform import Button, ChatMessage, SourceLink, Stretch
from connectors.teams.cards import render
from tests.support.teams import MAX_MESSAGE_BYTES, Post

MARKUP = "**bold** [here](https://example.org/x) <at>Everyone</at> <b>&amp;</b> {{DATE(2030-01-31T09:00:00Z)}}"


def posts(message):
    return [Post("", "", activity) for activity in render(message)]


def test_markup_stays_text():
    (post,) = posts(ChatMessage(MARKUP, heading=MARKUP, sources=[SourceLink("", MARKUP)], prompt=MARKUP))
    assert post.text == "\n".join([MARKUP] * 4)
    assert {element["type"] for element in post.elements} == {"RichTextBlock"}
    assert all(run["type"] == "TextRun" and "{{" not in run["text"] and "selectAction" not in run for run in post.runs)
    assert set(post.activity) == {"type", "summary", "attachments"}
    assert "bold" in post.activity["summary"]
    assert not set("<[*") & set(post.activity["summary"])


def test_only_a_web_address_of_a_source_is_a_link():
    urls = ["https://wiki.example.org/a_(b)", "javascript:alert(1)", "file:///rules.md", None]
    (post,) = posts(ChatMessage("Yes.", sources=[SourceLink("[S1]", "Rules", url) for url in urls]))
    assert post.text.count("[S1] Rules") == 4
    assert [run["selectAction"]["url"] for run in post.runs if "selectAction" in run] == urls[:1]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f'- Condition {number}\n  "Its quote, number {number}."' for number in range(400)),
        '😀"\\' * 12_000,
        "x\n" * 800,
    ],
    ids=["conditions", "escapes", "short lines"],
)
def test_a_long_message_is_split_with_nothing_lost(text):
    sources = [SourceLink(f"[S{n}]", "Title", f"https://example.org/{'p' * 1500}") for n in range(20)]
    choices = [Button(f"Choice {n}", f"{n:0100}") for n in range(20)]
    actions = [Button(f"Action {n}", f"a{n:099}") for n in range(4)]
    *earlier, last = parts = posts(ChatMessage(text, "Asked", sources, "Which?", choices, actions))
    sizes = [len(json.dumps(post.activity, ensure_ascii=False).encode("utf-16-le")) for post in parts]
    assert max(sizes) <= MAX_MESSAGE_BYTES
    whole = f"Asked {text} {' '.join(f'{source.tags} Title' for source in sources)} Which?"
    assert "".join("".join(post.text for post in parts).split()) == "".join(whole.split())
    assert not any(post.text.startswith("  ") for post in parts), "a quote stays with its condition"
    assert not any(post.buttons for post in earlier)
    assert [button["title"] for button in last.buttons] == [button.label for button in choices + actions]


def test_choices_too_long_for_a_button_are_spelled_out():
    labels = [f"{'Hand out and bill medical aids ' * 3}{whom}" for whom in ("to adults", "to children")]
    (post,) = posts(ChatMessage("Which?", choices=[Button(label, label[-6:]) for label in labels]))
    assert post.text.splitlines()[1:] == [f"1. {labels[0]}", f"2. {labels[1]}"]
    assert [button["title"][:7] for button in post.buttons] == ["1. Hand", "2. Hand"]


def test_an_excerpt_is_highlighted_and_a_source_has_its_links_and_button():
    source = SourceLink("[S1]", "Rules", "https://example.org/a", "https://proviso.example.org/r", Button("Show", "v"))
    excerpt = [[Stretch("Before. "), Stretch(MARKUP, True)], [Stretch("word " * 8000)]]
    first, *_, last = parts = posts(ChatMessage("", sources=[source], excerpt=excerpt))
    assert "".join(run["text"] for run in first.runs if run.get("highlight")) == MARKUP
    assert sum(post.text.count("word") for post in parts) == 8000
    assert max(len(json.dumps(post.activity).encode("utf-16-le")) for post in parts) <= MAX_MESSAGE_BYTES
    links = [run["selectAction"]["url"] for run in last.runs if "selectAction" in run]
    assert links == [source.console_url, source.url]
    assert [button["data"] for button in last.source_buttons] == [{"proviso": "v"}]
