"""Tells a message that only questions the last answer: "sure?", "why not?", "where does it say that?"."""

from agent.conversation.replies import Message
from agent.language.following import FollowingWords
from agent.understanding.parsing import ParsedQuestion


def matter_of(message: ParsedQuestion) -> list[int]:
    """The words that say what it is about, beyond the conversation itself."""
    words, talk = FollowingWords.load(message.language), message.grammar.dialogue
    courtesies = message.positions(talk.greeting, talk.thanks, talk.fillers)
    said = message.skip(message.content(message.whole), words.grounds | words.checks | words.talk)
    return [i for i in said if i not in courtesies]


def asks_for_grounds(message: Message) -> bool:
    words, grammar, said = FollowingWords.load(message.language), message.grammar, message.after_courtesies
    # "Really without?" and "why only then?" ask something else.
    if matter_of(message) or message.plain_reply or message.has(said, grammar.without | grammar.additions.reserving):
        return False
    is_asked = "?" in message.text or message.has(said[:1], grammar.affirmations | grammar.question_words)
    is_asked |= len(said) == 2 and message.has(said[:1], grammar.impersonal)
    is_checked = message.has(said, words.checks) and (is_asked or message.has(said, grammar.denials))
    return is_checked or message.has(said, words.grounds)


def asks_for_exceptions(message: Message) -> bool:
    matter = matter_of(message)
    return bool(matter) and not message.skip(matter, FollowingWords.load(message.language).exceptions)
