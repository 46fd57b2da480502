"""A sentence that may restrict a rule keeps its verdict back, and is in the queue, until a reviewer has seen it."""

import shutil

import yaml

from agent.console.knowledge import VerdictGrid
from agent.review.restrictions import restriction_items
from agent.stores.snapshot import open_snapshot
from tests.support.chat_models import ScriptedModel, finding, may, reading
from tests.support.folders import BOARD, CLINIC, MAY_LEND, RULES, library
from tests.support.reviews import candidate, propose, reviewer, rule, without
from tests.support.site import is_held_back, what_the_asker_gets

NEWS, MAY_SHRED = "docs/news.md", "May I shred catalogue cards?"
FOR_MUSEUMS = "Auf Anfrage eines Museums dürfen wertvolle alte Bände ausgeliehen werden, wenn sie versichert sind."
IN_AUDITS = "Pendant un audit, il est interdit de détruire les fiches du catalogue."


def queued(site, person="clerk"):
    with reviewer(site, person).view() as view:
        return {item.quote: item for item in restriction_items(view)}


def dismiss(site, item, person="clerk"):
    reviewer(site, person).decide(lambda change: change.add(item, "rejected"), "")


def in_the_table(site, about):
    with open_snapshot(site.runtime.database, "clerk@example.org") as snapshot:
        return VerdictGrid(snapshot, site.runtime.graph).rows(about)[0].decisions["role.clerk"][1]


def all_effects():
    folder, staff = without(library(), "exc.secured"), {"APPLIES_TO": "role.staff"}
    del folder.files["docs/exceptions.md"]
    folder.entity("act.gloves", "Action", "Wear cotton gloves")
    folder.entity("act.sign", "Action", "Sign the visitors' book")
    folder.entity("qty.leave", "Quantity", "Annual leave", unit="days")
    for key, effect, about, quote in (
        ("shred", "permit", "act.shred", "Staff may shred catalogue cards."),
        ("gloves", "require", "act.gloves", "Staff must wear cotton gloves."),
        ("sign", "waive", "act.sign", "Staff need not sign the visitors' book."),
        ("leave", "set", "qty.leave", "Staff get 25 days of annual leave."),
    ):
        folder.rule(f"rule.{key}", effect, f"docs/{key}.md", quote, GOVERNS=about, **staff)
    folder.find("rule.leave")["value"] = 25
    return folder


def test_later_text_holds_back_each_effect_in_any_language_until_it_is_dismissed(new_site):
    later = {
        MAY_LEND: FOR_MUSEUMS,
        MAY_SHRED: IN_AUDITS,
        "Must I wear cotton gloves?": "Per le fotocopie non è necessario indossare i guanti di cotone.",
        "Must I sign the visitors' book?": "Wer am Wochenende als Besucher kommt, muss im Buch unterschreiben.",
        "How much annual leave do I get?": "From the age of fifty, the yearly holiday is 30 days.",
    }
    site, folder = new_site(all_effects()), all_effects()
    before = {question: site.ask(question, "clerk") for question in later}
    assert [each.verdict or each.value.amount for each in before.values()] == ["no", "yes", "yes", "no", 25]
    for n, sentence in enumerate([*later.values(), "The canteen cannot serve soup if the cook is ill."]):
        folder.state(f"docs/news-{n}.md", sentence)
    site.ingest(folder)

    answers = {question: site.ask(question, "clerk") for question in later}
    assert [question for question, sentence in later.items() if not is_held_back(answers[question], sentence)] == []
    assert answers[MAY_LEND].text.startswith("I cannot give a verdict on “Lend rare books” yet")
    assert "Staff must not lend rare books." in answers[MAY_LEND].text
    assert is_held_back(who := site.ask("Who may shred catalogue cards?", "clerk"), IN_AUDITS) and not who.entities
    assert is_held_back(site.ask("And as chief librarian?", "clerk", follows=answers[MAY_SHRED].trace_id), IN_AUDITS)
    assert is_held_back(site.ask(MAY_SHRED, "clerk", for_everyone=True), IN_AUDITS)

    items = queued(site)
    assert items.keys() == set(later.values()) and items[FOR_MUSEUMS].restricts == ("rule.ban",)
    assert in_the_table(site, "act.shred") == in_the_table(site, "qty.leave") == "held back"
    dismiss(site, items[IN_AUDITS])
    assert in_the_table(site, "act.shred") == "yes"
    assert site.ask(MAY_SHRED, "clerk").text == before[MAY_SHRED].text and IN_AUDITS not in queued(site)
    # Other words make it a new sentence. Neither they nor a change of the rule make the other sentences old.
    folder.files["docs/news-1.md"] = folder.files["docs/news-1.md"].replace("un audit", "un inventaire")
    folder.find("rule.ban")["name"] = "No lending"
    site.ingest(folder)
    assert is_held_back(site.ask(MAY_SHRED, "clerk"), IN_AUDITS.replace("un audit", "un inventaire"))
    assert queued(site)[FOR_MUSEUMS].id == items[FOR_MUSEUMS].id


def test_hidden_and_lapsed_text_is_absent_and_a_dismissal_needs_no_hidden_rule(new_site):
    folder = all_effects()
    folder.rule("rule.board", "permit", BOARD, "Clerks may shred cards.", GOVERNS="act.shred", APPLIES_TO="role.clerk")
    site = new_site(folder)
    before = what_the_asker_gets(site.ask(MAY_LEND, "clerk"))
    folder.state("docs/board/loans.md", FOR_MUSEUMS)
    folder.state("docs/old.md", "Staff may lend rare books to schools.")
    folder.files["documents.yaml"] = "- {match: docs/old.md, valid_until: 2020-12-31}"
    folder.state(NEWS, IN_AUDITS)
    site.ingest(folder)

    after = what_the_asker_gets(site.ask(MAY_LEND, "clerk"))
    assert (after["text"], after["verdict"]) == (before["text"], "no")
    assert is_held_back(site.ask(MAY_LEND, "insider"), FOR_MUSEUMS)
    seen, all_items = queued(site), queued(site, "insider")
    assert (seen.keys(), all_items.keys()) == ({IN_AUDITS}, {IN_AUDITS, FOR_MUSEUMS})
    assert (seen[IN_AUDITS].restricts, len(all_items[IN_AUDITS].restricts)) == (("rule.shred",), 2)
    dismiss(site, all_items[IN_AUDITS], "insider")
    assert site.ask(MAY_SHRED, "clerk").verdict == "yes"
    assert reviewer(site).items("rejected") == []


def test_an_approved_rule_waits_for_its_own_section_and_a_dismissal_is_not_for_later_rules(new_site):
    folder, allowed, limit = library(), "Staff may shred catalogue cards.", "This does not apply to handwritten ones."
    folder.state("docs/cards.md", f"{allowed} {limit}")
    folder.state(NEWS, IN_AUDITS)
    folder.state(RULES, of_chief := "The chief is free to destroy index cards.")
    site = new_site(folder)

    def approve(key, source, quote, role):
        reviewer(site).approve(propose(site, rule(key, "permit", source, quote, GOVERNS="act.shred", APPLIES_TO=role)))

    approve("rule.shred", "docs/cards.md", allowed, "role.staff")
    assert is_held_back(site.ask(MAY_SHRED, "clerk"), IN_AUDITS) and next(iter(queued(site))) == limit
    for item in queued(site).values():
        dismiss(site, item)
    assert site.ask(MAY_SHRED, "clerk").verdict == "yes"
    approve("rule.index", RULES, of_chief, "role.chief")
    assert queued(site)[IN_AUDITS].restricts == ("rule.index",)


def test_a_proposal_with_a_new_bound_or_scope_counts_as_changing(new_site):
    folder, few, abroad = all_effects(), "A handful is another matter.", "The annex has its own ways."
    folder.state(NEWS, f"{few} {abroad}")
    site = new_site(folder)
    bound = {"key": "cond.few", "type": "Condition", "name": "Few", "properties": {"at_most": 3}}
    annex = {"key": "site.annex", "type": "Scope", "name": "Annex", "properties": {"dimension": "site"}}
    bound = candidate("entity", NEWS, few, bound, [("cond.few", "MEASURES", "qty.leave")])
    annex = candidate("entity", NEWS, abroad, annex)
    propose(
        site,
        *(bound, rule("exc.few", "waive", NEWS, few, [bound], OVERRIDES="rule.gloves", REQUIRES="cond.few")),
        *(annex, rule("exc.annex", "forbid", NEWS, abroad, [annex], OVERRIDES="rule.shred", LIMITED_TO="site.annex")),
    )
    assert is_held_back(site.ask("Must I wear cotton gloves?", "clerk"), few)
    assert is_held_back(site.ask(MAY_SHRED, "clerk"), abroad)
    assert site.ask(MAY_LEND, "clerk").verdict == "no"
    assert (in_the_table(site, "act.shred"), in_the_table(site, "act.lend")) == ("held back", "no")


def test_a_paraphrase_counts_but_neither_a_ban_on_something_else_nor_a_restyled_sentence(new_site):
    folder, seen = all_effects(), "Old index cards are only thrown away once they have been scanned."
    paraphrase = "Any price reduction above 20% has to be signed off by the manager."
    for key, action in (("van", "Hire a van"), ("discount", "Give a discount")):
        folder.entity(f"act.{key}", "Action", action)
        links = {"GOVERNS": f"act.{key}", "APPLIES_TO": "role.staff"}
        folder.rule(f"rule.{key}", "permit", f"docs/{key}.md", f"Staff may {action.lower()}.", **links)
    folder.state("docs/cards.md", seen)
    site = new_site(folder)
    folder.files["docs/cards.md"] = folder.files["docs/cards.md"].replace("scanned.", "scanned!")
    folder.state("docs/tools.md", "Staff must not lend tools.")
    folder.state("docs/prices.md", paraphrase)
    site.ingest(folder)
    assert is_held_back(site.ask("May I give a discount?", "clerk"), paraphrase)
    assert [site.ask(each, "clerk").verdict for each in ("May I hire a van?", MAY_SHRED)] == ["yes", "yes"]
    assert site.sql("SELECT arrived FROM passages WHERE document = 'docs/cards.md'") == [{"arrived": [1]}]


def test_the_therapist_never_gets_a_plain_no(new_clinic, tmp_path):
    site, folder = new_clinic(), shutil.copytree(CLINIC, tmp_path / "clinic")
    question, ban = "Darf ich als Therapeutin Hilfsmittel abgeben?", "Therapeutinnen dürfen keine Hilfsmittel abgeben"
    exception = "Liegt eine ärztliche Verordnung vor und ist die Delegation aktiv"
    assert queued(site, "mia.steiner") == {}

    facts = yaml.safe_load((path := folder / "facts/exceptions.yaml").read_bytes())
    facts = {name: [each for each in own if "exc.aids" not in str(each)] for name, own in facts.items()}
    path.write_text(yaml.safe_dump(facts))
    assert site.ingest(folder).errors == []
    assert is_held_back(site.ask(question, "mia.steiner"), ban, exception)

    for path in folder.glob("facts/*"):
        path.write_text("entities: []")
    site.ingest(folder, allows_deletions=True)
    for asked in (question, "Darf eine Therapeutin Hilfsmittel abgeben und verrechnen?"):
        quoted = site.ask(asked, "mia.steiner").text
        assert quoted.index("noch niemand geprüft") < quoted.index(ban) < quoted.index(exception)

    source = "docs/cms/handbuch/rollen-und-berechtigungen.md"
    role = candidate("entity", source, ban, {"key": "role.t", "type": "Role", "name": "Therapeutin"})
    action = candidate("entity", source, ban, {"key": "act.a", "type": "Action", "name": "Hilfsmittel abgeben"})
    proposed = rule("rule.a", "forbid", source, ban, [role, action], GOVERNS="act.a", APPLIES_TO="role.t")
    reviewer(site, "mia.steiner").approve(propose(site, role, action, proposed)[-1:])
    assert is_held_back(site.ask(question, "mia.steiner"), ban, exception)


def test_with_a_chat_model_a_held_back_rule_comes_with_what_the_text_says_and_without_a_lead(new_site):
    site, folder, by_post = new_site(all_effects()), all_effects(), "Rare books go out by registered post."
    folder.state(NEWS, FOR_MUSEUMS)
    folder.state("docs/post.md", by_post)
    site.ingest(folder)
    with ScriptedModel() as model, model.serving(site):
        model.script(finding(by_post, lead="No, never."), read=reading(may("act.lend")))
        answer = site.ask("Could I possibly lend rare books?", "clerk")
        model.shutdown()
    assert is_held_back(answer, FOR_MUSEUMS) and "never" not in answer.text
    assert by_post in answer.text and "Staff must not lend rare books." in answer.text
