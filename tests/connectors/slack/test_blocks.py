import html

import pytest

from agent.chat.platform import Button, ChatMessage, SourceLink, Stretch
from connectors.slack.blocks import render
from tests.support.slack_limits import buttons, fault, rich_texts, shown, source_buttons, text_objects

MARKUP = "<!channel> <@U1> <https://example.org|here> *bold* _a_ `b` :smile: R&D &lt;"


def accepted(message):
    posts = render(message)
    assert [fault(post["text"], post["blocks"]) for post in posts] == [None] * len(posts)
    return posts


def test_markup_stays_text_in_every_field():
    source = SourceLink("[S1]", MARKUP, "https://example.org/a")
    (post,) = accepted(ChatMessage(MARKUP, MARKUP, [source], MARKUP, [Button("<!here> *a*", "v")]))

    assert shown(post["blocks"]).count(MARKUP) == html.unescape(post["text"]).count(MARKUP) == 4
    assert "<" not in post["text"]
    parsed = [each for each in text_objects(post["blocks"]) if each["type"] == "mrkdwn" or "<" in each["text"]]
    assert parsed == [{"type": "mrkdwn", "text": "<https://example.org/a|↗>", "verbatim": True}]
    assert not any(each.get("emoji") for each in text_objects(post["blocks"]))
    assert buttons(post["blocks"])["<!here> *a*"]["text"]["text"] == "&lt;!here&gt; *a*"


@pytest.mark.parametrize(
    ("url", "text"),
    [
        ("https://example.org/a%20b?c=1&d#e", "<https://example.org/a%20b?c=1&amp;d#e|[S1] R&amp;D &gt; Rules>"),
        ("https://example.org/|x> <!here", "<https://example.org/%7Cx%3E%20%3C!here|[S1] R&amp;D &gt; Rules>"),
        ("!channel", "[S1] R&amp;D &gt; Rules"),
        ("https://example.org/" + "a" * 3000, "[S1] R&amp;D &gt; Rules"),
        (None, "[S1] R&amp;D &gt; Rules"),
    ],
    ids=["link", "breaks out", "no web address", "too long", "none"],
)
def test_a_source_links_only_to_its_own_web_address(url, text):
    (post,) = accepted(ChatMessage("Yes.", sources=[SourceLink("[S1]", "R&D > Rules", url)]))
    assert [each["text"] for each in text_objects(post["blocks"])] == ["Yes.", text]


@pytest.mark.parametrize(
    ("title", "texts"),
    [
        ("Rules", ["<https://proviso.example.org/r|[S1] Rules> <https://example.org/a|↗>"]),
        ("*Rules*", ["[S1] *Rules*", "<https://proviso.example.org/r|↗>", "<https://example.org/a|↗>"]),
    ],
)
def test_a_source_has_its_button_and_leads_to_the_console_and_the_original(title, texts):
    source = SourceLink("[S1]", title, "https://example.org/a", "https://proviso.example.org/r", Button("Show", "v"))
    (post,) = accepted(ChatMessage("", sources=[source]))
    assert [each["text"] for each in text_objects(post["blocks"])] == texts
    assert [each["value"] for each in source_buttons(post["blocks"]).values()] == ["v"]


def test_a_long_excerpt_keeps_its_words_and_highlights():
    paragraphs = [[Stretch(f"{number} {MARKUP} "), Stretch("&" * 50 * number, True)] for number in range(1, 30)]
    texts = [each for post in accepted(ChatMessage("", excerpt=paragraphs)) for each in rich_texts(post["blocks"])]
    assert "".join(each["text"] for each in texts).replace("\n", "") == "".join(a.text + b.text for a, b in paragraphs)
    assert "".join(each["text"] for each in texts if "style" in each) == "".join(b.text for _, b in paragraphs)


def test_a_long_answer_loses_nothing_and_ends_with_its_buttons():
    conditions = [f"- Condition {number}: a < b & c 🙂 " + "word " * 30 + "end." for number in range(150)]
    sources = [SourceLink(f"[S{number}]", f"Title {number}.", f"https://example.org/{number}") for number in range(120)]
    choices = [Button(f"{'Lend & return rare books ' * 8}of kind {number}", f"{number:0100}") for number in range(20)]
    actions = [Button(f"Action {number}", f"a{number:099}") for number in range(4)]

    posts = accepted(ChatMessage("\n".join(conditions), "&" * 2000, sources, "Which one?", choices, actions))

    wanted = [*conditions, *(source.title for source in sources), "Which one?", *(each.label for each in choices)]
    for seen in (
        "\n".join(shown(post["blocks"]) for post in posts),
        html.unescape("\n".join(p["text"] for p in posts)),
    ):
        places = [seen.index(text) for text in wanted]
        assert places == sorted(places)
    assert not any(buttons(post["blocks"]) for post in posts[:-1])
    offered = buttons(posts[-1]["blocks"]).values()
    assert [button["value"] for button in offered] == [button.value for button in choices + actions]
