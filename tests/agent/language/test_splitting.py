import html
import random

from agent.language.splitting import split_text


def test_a_rule_stays_with_its_quote_where_it_can():
    text = "Yes, but only if A.\nRule one:\n  a quote\nRule two:\n  another quote"
    assert split_text(text, 52) == ["Yes, but only if A.\nRule one:\n  a quote", "Rule two:\n  another quote"]


def test_nothing_is_lost_and_no_part_is_too_long():
    generator = random.Random(3)
    for _ in range(300):
        text = "".join(generator.choices(["word", " ", ". ", "\n", "\n  ", "<&>", "é" * 40], k=generator.randrange(80)))
        limit = generator.randrange(5, 120)
        parts = split_text(text, limit, lambda part: len(html.escape(part)))
        assert "".join("".join(parts).split()) == "".join(text.split())
        assert all(part.strip() and len(html.escape(part)) <= limit for part in parts)
