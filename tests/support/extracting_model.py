"""A chat model that knows what some sentences state, and says so in each pass of extraction."""

from dataclasses import dataclass, field

from agent.grouping import grouped
from tests.support.chat_providers import KEY, MODEL, ProviderServer

LANGUAGES = ("de", "fr", "it", "en")


def term(kind, name, english=None, **properties):
    """Terms with the same English name mean the same."""
    return {
        "type": kind,
        "name": name,
        "other_names": [],
        "translations": dict.fromkeys(LANGUAGES, english or name),
        "properties": [{"name": key, "value": str(value)} for key, value in properties.items()],
    }


def limit(name, quantity, **bounds):
    return term("Condition", name, **bounds) | {"measures": quantity}


def approval(name, *approvers):
    return term("Condition", name) | {"approvers": list(approvers)}


@dataclass
class Stated:
    effect: str
    role: dict
    governs: dict | None
    conditions: list = field(default_factory=list)
    scopes: list = field(default_factory=list)
    # The sentences of the rules that it sets aside or repeats.
    overrides: str = ""
    repeats: str = ""
    is_narrower: bool = False
    # In place of what the reply would have.
    claims: dict = field(default_factory=dict)

    @property
    def terms(self):
        ends = (end for each in self.conditions for end in each.get("approvers", [each.get("measures", each)]))
        return list(filter(None, [self.role, self.governs, *self.scopes, *ends]))


class ExtractingModel(ProviderServer):
    def __init__(self):
        super().__init__()
        # By a term's name and a language: its translation, and then its everyday words.
        self.phrasings = {}
        self.script({})

    def script(self, rules, instead=lambda _: None):
        """`rules` are by sentence. `instead` may give another reply to what was sent."""
        self.requests, self.rules, self.instead = [], rules, instead

    @property
    def variables(self):
        return {"chat_model": f"openai:{MODEL}", "chat_url": f"{self.url}/v1", "chat_api_key": KEY}

    def passes(self):
        """Of the calls since this was last asked."""
        called, self.requests = [pass_of(each.sent) for each in self.requests], []
        return called

    def reply_to(self, sent):
        return self.instead(sent) or getattr(self, f"_{pass_of(sent)}")(sent)

    def _stated(self, sent):
        numbered = (each for section in sent["sections"] for each in section["sentences"].items())
        return [(int(number), text, rule) for number, text in numbered for rule in self.rules.get(text, ())]

    def _name(self, sent):
        terms = [each | {"sentence": number} for number, _, rule in self._stated(sent) for each in rule.terms]
        return {"terms": terms, "states_facts": bool(terms)}

    def _settle(self, sent):
        listed = (
            ((e["type"], e.get("in_english", e["name"]).lower()), e["number"]) for e in sent["known"] + sent["new"]
        )
        return {"groups": list(grouped(listed).values())}

    def _read(self, sent):
        ids = {each.get("here", each["name"]): key for key, each in sent["vocabulary"].items()}
        stated, new, rules = self._stated(sent), [], []

        def named(own):
            if own["name"] not in ids:
                ids[own["name"]] = own["name"]
                measures = own.get("measures") and named(own["measures"])
                ends = {"measures": measures, "approvers": list(map(named, own.get("approvers", ())))}
                new.append(own | ends | {"id": own["name"]})
            return ids[own["name"]]

        for at, (number, _, rule) in enumerate(stated):
            claimed = dict.fromkeys(("value", "valid_from", "valid_until", "doubt")) | {
                "id": str(at),
                "first": number,
                "last": number,
                "effect": rule.effect,
                "roles": [named(rule.role)],
                "governs": rule.governs and named(rule.governs),
                "conditions": list(map(named, rule.conditions)),
                "scopes": list(map(named, rule.scopes)),
                "refers_to": [],
                "is_exception": bool(rule.overrides),
                "overrides": [str(other) for other, (_, text, _) in enumerate(stated) if text == rule.overrides],
            }
            rules.append(claimed | rule.claims)
        return {"new_terms": new, "relations": [], "rules": rules}

    def _phrase(self, sent):
        def said(term, language):
            name, *everyday = self.phrasings.get(term["names"][0], {}).get(language, [term["names"][0]])
            return {"name": name, "everyday": everyday}

        terms = [{"number": each["number"]} | {code: said(each, code) for code in LANGUAGES} for each in sent["terms"]]
        return {"terms": terms}

    def _compare(self, sent):
        numbers = {each["sentence"]: each["number"] for each in sent["candidates"]}
        links = [
            {
                "rule": each["number"],
                "overrides": [numbers[rule.overrides]] if rule.overrides in numbers else [],
                "effect": None,
                "is_narrower_deed": rule.is_narrower,
                "is_for_the_same_people": False,
                "repeats": numbers.get(rule.repeats),
            }
            for each in sent["rules"]
            for rule in self.rules.get(each["sentence"], ())
        ]
        return {"links": links}


def pass_of(sent):
    marks = {"vocabulary": "read", "sections": "name", "new": "settle", "candidates": "compare", "others": "phrase"}
    return next(name for mark, name in marks.items() if mark in sent)
