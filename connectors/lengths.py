"""How outside services count a text against their limits."""


def utf16_length(text: str) -> int:
    """As Teams, Jira and ServiceNow count. Slack does not say how it counts an emoji, and this is the larger count."""
    return len(text.encode("utf-16-le", errors="replace")) // 2
