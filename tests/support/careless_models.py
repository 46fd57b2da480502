"""Replies of chat models that must do no harm: one that agrees with everything, and one that answers at random."""

import json
import random

from agent.drafting.model.checking import ModelCheck
from agent.drafting.model.finding import ModelFinding
from agent.language.words import words
from agent.understanding.model.reading import ModelReading
from tests.support.chat_providers import ProviderServer
from tests.support.exams import found, read

# The fields that take the keys of a class. Any other text is a key, a number or a few words of the question.
_CLASS_OF = {"actions": "Action", "roles": "Role", "key": "Condition"}


class Agreeing(ProviderServer):
    """Takes the nearest action as meant and its conditions as met, and the first sentence as the answer."""

    def reply_to(self, sent):
        if "verdict" in sent:
            covered = [{"words": each, "by": sent["reviewed_rules"][0]} for each in sent["additions"]]
            return {"restricting": [], "bearing": [], "covered": covered}
        if "message" not in sent:
            return found(_numbers(sent)[:1], "Yes.", confidence=1)
        message, actions = sent["message"], _entities(sent, "Action")
        action = max(actions, key=lambda key: len(set(words(actions[key])) & set(words(message))))
        met = [(key, message, True) for key in _entities(sent, "Condition") if key in actions[action]]
        return read([action], met, confidence=1)


class AtRandom(ProviderServer):
    """Fills the schema with the prompt's own keys and words. The same seed and prompt give the same reply."""

    seed = 0

    def reply_to(self, sent):
        shape = ModelCheck if "verdict" in sent else ModelReading if "message" in sent else ModelFinding
        schema, chance = shape.model_json_schema(), random.Random(f"{self.seed} {json.dumps(sent)}")
        said = (sent.get("message") or sent["question"]).split()

        def text(field):
            start = chance.randrange(len(said))
            phrase = " ".join(said[start : start + chance.randint(1, 4)])[:60]
            if field in ("picks", "restricting", "bearing"):
                return chance.choice(_numbers(sent) or [phrase])
            keys = [*_entities(sent, _CLASS_OF.get(field))] if field in (*_CLASS_OF, "entities") else []
            return chance.choice(keys or [phrase])

        def value(part, field):
            if "$ref" in part:
                return value(schema["$defs"][part["$ref"].rpartition("/")[2]], field)
            if "anyOf" in part:
                return value(chance.choice(part["anyOf"]), field)
            if "enum" in part:
                # Half of the time the first, which is the one that leads to an answer.
                return chance.choice([part["enum"][0], chance.choice(part["enum"])])
            return {
                "object": lambda: {name: value(each, name) for name, each in part["properties"].items()},
                "array": lambda: [value(part["items"], field) for _ in range(chance.choice([0, 1, 1, 1, 2]))],
                "string": lambda: text(field),
                "boolean": lambda: chance.random() < 0.5,
                "number": lambda: chance.uniform(0.5, 1),
                "integer": lambda: chance.randint(1, 5),
                "null": lambda: None,
            }[part["type"]]()

        return value(schema, "")


def _entities(sent, entity_class):
    """Of all classes, with None."""
    listed = (*sent.get("vocabulary", {}).items(), *sent.get("named", {}).items())
    return {key: text for name, members in listed if entity_class in (None, name) for key, text in members.items()}


def _numbers(sent):
    return [number for each in sent.get("passages", ()) for number in each["sentences"]]
