"""Generated text in the four languages: sound sentences, and the same with their words and marks out of place."""

import random
import re
from functools import cache
from importlib import resources

import yaml

SOUND = {
    "en": [
        "Staff may lend rare books if, after probation, the chief librarian agrees.",
        "Clerks must not shred catalogue cards unless a deposit is paid, even with a reader card.",
        "Only the chief librarian, who keeps the key, is allowed to reset the vault; others cannot.",
        "This does not apply to clerks with Full cover (FC) or to amounts over CHF 1'200.50.",
        "Note: it is forbidden for guests to lend maps without a reader card, but they may read them.",
        "A clerk counts as staff. Error LIB-101 means Vault locked and blocks lending.",
        "May I, as a clerk, lend 3 rare books to a guest without a deposit?",
        "Which team owns the procedure for LIB-101, and who may reset the vault?",
    ],
    "de": [
        "Mitarbeitende dürfen seltene Bücher ausleihen, wenn, nach der Probezeit, die Leitung zustimmt.",
        "Liegt eine Kaution vor, so darf die Aufsicht, die den Schlüssel hat, Karten selbst vernichten.",
        "Den Lernenden ist es untersagt, Bücher ohne Leseausweis auszuleihen, es sei denn, sie zahlen.",
        "Dies gilt nicht für die Unfallversicherung (UV) und bis zu Fr. 80.- pro Tag.",
        "Achtung: Karten dürfen nur von der Leitung vernichtet werden, nicht aber von Gästen.",
        "Darf ich als Lernende im 2. Lehrjahr seltene Bücher mit Kaution ausleihen lassen?",
    ],
    "fr": [
        "Les employés peuvent prêter des livres rares si, après l'essai, la direction l'accepte.",
        "Il est interdit aux stagiaires de détruire les fiches, sauf si une caution est versée.",
        "Seuls les chefs, qui ont la clé, sont autorisés à ouvrir la réserve ; les autres ne le peuvent pas.",
        "Cela ne s'applique pas aux prêts de plus de 12 000 francs, même avec une carte.",
        "Les cartes ne peuvent être prêtées par le personnel qu'à condition que le chef soit là.",
        "Puis-je, en tant que stagiaire, prêter des livres rares sans caution ?",
    ],
    "it": [
        "I dipendenti possono prestare libri rari se, dopo la prova, la direzione è d'accordo.",
        "Agli apprendisti è vietato distruggere le schede, a meno che non ci sia una cauzione.",
        "Solo i capi, che hanno la chiave, sono autorizzati ad aprire il deposito, ma non da soli.",
        "Ciò non vale per i prestiti oltre 2.000 franchi, anche se c'è una tessera.",
        "Nota: le mappe possono essere prestate dal personale previa autorizzazione.",
        "Posso prestare libri rari senza cauzione, come apprendista?",
    ],
}
MARKS = [*",,,,;:.?!()=–—-/|'\"*", "...", ", ,", "()", "«", "✓", "✗", "§ 3", "1.", "0", "x", "%", "CHF"]
# Folding turns these into no letter, several words or punctuation.
ODD_LETTERS = ["ﾞ", "ͺ", "ﷺ", "½", "⑴", "🄁", "ß", "İ", "ŉ", "²", "٣"]
HEADINGS = ["Role", "Action", "Condition", "Code", "Cause", "Fix", "Owner", "Clerk", "Staff", "Allowed", "No", ""]
CELLS = ["yes", "no", "x", "✓", "✗", "yes*", "Clerk", "Lend rare books", "LIB-101", "only with", "a; b", ""]


def question(chance: random.Random, language: str) -> str:
    asked = chance.choice([each for each in SOUND[language] if each.endswith("?")])
    parts = [_garbled(asked, chance, language), sentence(chance, language)][: chance.randint(1, 2)]
    return " ".join(chance.sample(parts, len(parts)))


def sentence(chance: random.Random, language: str) -> str:
    return _garbled(chance.choice(SOUND[language]), chance, language)


def _garbled(sound: str, chance: random.Random, language: str) -> str:
    words = re.findall(r"[^\s,;:]+|\S", sound)
    for _ in range(chance.randrange(5)):
        start, end = sorted(chance.choices(range(len(words) + 1), k=2))
        cue, mark = chance.choice(_cues(language)), chance.choice(MARKS)
        words = chance.choice(
            [
                [*words[:start], *words[end:]],
                words[start:end],
                [*words[:start], *chance.sample(words[start:end], end - start), *words[end:]],
                [*words[:end], *words[start:]],
                [*words[:start], cue, *words[start:]],
                [*words[:start], cue, mark, *words[end:]],
                [*words[:start], mark, *words[start:]],
                [*words[:start], chance.choice(ODD_LETTERS), *words[start:]],
                [*chance.choices(_cues(language), k=chance.randint(1, 4)), mark],
            ]
        )
    return re.sub(" (?=[,;:])", "", " ".join(words))


def page(chance: random.Random, language: str) -> str:
    """In Markdown: paragraphs, a list under its opening sentence, and a table."""

    def some(most):
        return [sentence(chance, language) for _ in range(chance.randint(1, most))]

    def row(choices):
        cells = (chance.choice([*chance.choices(choices, k=4), *some(1)]) for _ in range(columns))
        return f"| {' | '.join(cell.replace('|', '') for cell in cells)} |"

    columns = chance.randint(1, 5)
    blocks = [
        " ".join(some(4)),
        *some(3),
        "\n- ".join([f"{sentence(chance, language).rstrip('.')}:\n", *some(3)]),
        "\n".join([row(HEADINGS), "|---" * columns + "|", *(row(CELLS) for _ in range(3))]),
    ]
    return "\n\n".join([f"# {sentence(chance, language)}", *chance.sample(blocks, len(blocks))])


@cache
def _cues(language: str) -> list[str]:
    """The words that the readers look out for, as their own lists have them."""
    file = yaml.safe_load((resources.files("agent.language") / "wordlists" / f"{language}.yaml").read_bytes())
    found = []
    for entry in [*file.pop("cues").values(), *file.pop("wording").values(), *file.values()]:
        # As many of a short list as of a long one, or a lone "if" would be rare.
        own = re.findall(r"(?<![\\<])\b[^\W\d]+(?: [^\W\d]+)?", str(entry)) or [""]
        found += random.Random(0).choices(own, k=20)
    return found
