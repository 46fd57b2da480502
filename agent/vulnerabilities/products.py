"""Products: their keys, from CPE names, and what else people call them."""

import re
from functools import cache

from agent.grouping import grouped
from agent.language.grammar import grammar
from agent.language.morphology import is_inflection
from agent.language.words import LANGUAGES, clean, words
from agent.vulnerabilities import names as pack
from graph_schema.facts import MAX_NAME_LENGTH
from graph_schema.ontology import load_pack

_CPE_FIELD = r"(?:\\.|[^\\:])+"
_CPE = re.compile("cpe:2\\.3:[aoh*]" + f":({_CPE_FIELD})" * 10)


def cpe_fields(name: str) -> list[str]:
    """Vendor, product, version, update and the six further fields, unescaped. Raises ValueError."""
    found = _CPE.fullmatch(clean(name).lower())
    if found is None:
        raise ValueError(f"{name[:200]!r} is not a CPE 2.3 name")
    return [_unescaped(field) for field in found.groups()]


def product_key(written: str) -> str:
    """From `vendor:product` as a person types it, or from a CPE name. Raises ValueError."""
    fields = re.findall(_CPE_FIELD, written.lower())
    if fields[:2] == ["cpe", "2.3"]:
        fields = fields[3:5]
    fields = ["_".join(_unescaped(field).split()) for field in fields]
    if len(fields) != 2 or not all(map(words, fields)) or len(written) > MAX_NAME_LENGTH:
        raise ValueError(f"the product {written[:200]!r} must be written as NVD does, such as apache:http_server")
    return ":".join(fields)


def aliases(key: str, is_in_use: bool = False) -> list[str]:
    """They depend on the key alone, so that no hidden record changes them.

    Many products are called by an ordinary word, such as Access or Office. So the name stands without its vendor only
    if its shape gives it away, if it is the vendor's own, or if the organisation uses the product.
    """
    vendor, _, product = key.replace("_", " ").partition(":")
    own = words(product)
    is_distinctive = (
        any(len(word) >= 5 and not word.isalpha() and not word.isdigit() for word in own)
        or (any(map(str.isdigit, own)) and any(len(word) >= 4 and word.isalpha() for word in own))
        or re.search(r"[a-z]{2}\.[a-z]{2}", product) is not None
        or own == words(vendor)
    )
    stands_alone = (is_distinctive or is_in_use) and len(product) >= 3
    if stands_alone and not all(word.isdigit() or _is_question_word(word) for word in own):
        return [f"{vendor} {product}", product]
    return [f"{vendor} {product}"]


def _unescaped(field: str) -> str:
    return re.sub(r"\\(.)", r"\1", field)


@cache
def _is_question_word(word: str) -> bool:
    """A question about our teams is not about a product called Teams."""
    return any(is_inflection(word.rstrip("0123456789"), known) for known in _question_words().get(word[:2], ()))


@cache
def _question_words() -> dict[str, list[str]]:
    ontology = load_pack(pack.PACK)
    known = {word for language in LANGUAGES for word in grammar(language).function_words}
    for definition in (*ontology.classes.values(), *ontology.relations.values()):
        known.update(words(" ".join((*definition.labels.values(), *definition.phrases))))
        for each in definition.properties.values():
            known.update(words(" ".join((*each.labels.values(), *each.phrases))))
    return grouped((word[:2], word) for word in known)
