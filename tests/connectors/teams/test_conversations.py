"""Whole conversations with the real server, in signed activities."""

import base64
import json
import shutil
import threading
import time
from contextlib import contextmanager
from datetime import UTC, datetime

import jwt
from standardwebhooks import Webhook

from tests.support.folders import CLINIC
from tests.support.foundry import foundry_of
from tests.support.receiver import Receiver
from tests.support.serving import hurry, serving, settle, wait_for
from tests.support.teams import APP_ID, OTHER_TENANT, TENANT, User, error
from tests.support.teams_activities import activity, click, deliver, message, token

SECRET = "whsec_" + base64.b64encode(b"a secret for the tests of Teams!").decode()
SOMEONE = "0b1ec700-0000-4000-8000-000000000001"
STALL_SECONDS = 20

AIDS = "Darf ich Hilfsmittel abgeben und verrechnen?"
WRITE_OFF = "Darf ich eine offene Forderung abschreiben?"
PAY = "Wie hoch ist das Lohnband für MPA?"
UNANSWERABLE = "Welche Farbe hat das Velo der Hauswartin?"
RESTRICTED = ("Silberdistel", "Härtefallattest", "1'860", "Edelweiss", "61'340")


class Chat:
    """People at their Teams clients. Each action waits for the server, and returns what it has posted since."""

    def __init__(self, site, client, microsoft):
        self.site, self.client, self.microsoft = site, client, microsoft

    def send(self, sent):
        before = len(self.microsoft.posts)
        self.response = deliver(self.client, self.microsoft, sent)
        assert self.response.status_code == 200
        settle(self.site)
        return self.microsoft.posts[before:]

    def say(self, name, text, room=None):
        return self.send(message(self.microsoft, name, text, room))

    def press(self, name, post, title, conversation=None, old_client=False):
        (button,) = [button for button in post.buttons if button["title"] == title]
        return self.send(click(self.microsoft, name, post, button["fallback"] if old_client else button, conversation))

    def count(self, table):
        return self.site.sql(f"SELECT count(*) FROM {table}")[0]["count"]


@contextmanager
def chatting(site, microsoft):
    with serving(site, **microsoft.variables) as client:
        yield Chat(site, client, microsoft)


class StallingDesk(Receiver):
    """Answers nobody until STALL_SECONDS after the first request."""

    def __init__(self):
        self.is_back, self.connections = threading.Event(), 0
        super().__init__()

    def process_request(self, request, address):
        self.connections += 1
        if self.connections == 1:
            threading.Timer(STALL_SECONDS, self.is_back.set).start()
        super().process_request(request, address)

    def finish_request(self, request, address):
        self.is_back.wait()
        super().finish_request(request, address)

    def __exit__(self, *details):
        self.is_back.set()
        super().__exit__(*details)


def has_restricted(posts):
    return any(word in json.dumps(post.activity, ensure_ascii=False) for post in posts for word in RESTRICTED)


def resolve(client, ticket, resolution):
    body, now = json.dumps({"type": "ticket.resolved", "data": {"id": ticket, "resolution": resolution}}), time.time()
    signature = Webhook(SECRET).sign("msg_1", datetime.fromtimestamp(now, UTC), body)
    headers = {"webhook-id": "msg_1", "webhook-timestamp": str(int(now)), "webhook-signature": signature}
    return client.post("/v1/tickets/callback", content=body, headers=headers | {"content-type": "application/json"})


def test_the_therapist_gets_from_conditional_to_yes_in_two_clicks(clinic, microsoft):
    mia, tom = microsoft.users["mia"], microsoft.users["tom"]
    with chatting(clinic, microsoft) as chat:
        (conditional,) = chat.say("mia", AIDS)
        assert microsoft.typing == [conditional.conversation] == [mia.chat]

        (refusal,) = chat.press("tom", conditional, "Ja", conversation=tom.chat)
        assert (refusal.conversation, refusal.buttons) == (tom.chat, [])
        assert "gehört jemand anderem" in refusal.text

        (section,) = chat.send(click(microsoft, "mia", conditional, conditional.source_buttons[0]))
        marked = [run["text"] for run in section.runs if run.get("highlight")]
        assert section.conversation == mia.chat and marked[0] in conditional.text

        (one_left,) = chat.press("mia", conditional, "Ja")
        assert chat.response.json()["statusCode"] == 200
        (yes,) = chat.press("mia", one_left, "Ja", old_client=True)

    answers = [
        row["answer"]
        for row in clinic.sql("SELECT answer FROM replies JOIN chat_posts USING (trace_id) ORDER BY posted_at")
    ]
    assert [answer["verdict"] for answer in answers] == ["conditional", "conditional", "yes"]
    assert yes.conversation == mia.chat
    assert " ".join(answers[-1]["text"].split()) in " ".join(yes.text.split())
    assert [button["title"] for button in yes.buttons] == ["Warum?", "Hilfreich", "Falsch", "Einen Menschen fragen"]


def test_a_resend_while_the_desk_stalls_gives_one_reply_and_one_ticket_and_its_resolution_arrives(
    new_clinic, microsoft
):
    mia = microsoft.users["mia"]
    with StallingDesk() as desk:
        site = new_clinic(ticket_webhook_url=desk.url, ticket_webhook_secret=SECRET)
        with chatting(site, microsoft) as chat:
            asked = message(microsoft, "mia", UNANSWERABLE)
            (reply,) = chat.send(asked)
            assert "T-1" in reply.text
            wait_for(lambda: desk.connections)
            assert chat.send(asked) == []
            assert chat.send(asked | {"type": "messageUpdate", "text": f"{UNANSWERABLE}?"}) == []

            # These need a server and some seconds, and the stall has both to spare.
            forged_activities_are_refused(chat, microsoft)
            malformed_activities_are_refused(chat, microsoft)
            throttling_and_outages_are_survived(chat, microsoft)
            nothing_restricted_reaches_a_room(chat, microsoft)
            nothing_is_posted_before_outsiders(chat, microsoft)

            desk.is_back.wait()
            wait_for(lambda: hurry(site) or site.sql("SELECT 1 FROM tickets WHERE status = 'delivered'"))
            assert chat.send(asked) == []
            assert (microsoft.posted(mia.chat), chat.count("tickets")) == ([reply], 1)
            wait_for(lambda: len(desk.requests) > 1)
            assert len({headers["webhook-id"] for _, headers, _ in desk.requests}) == 1

            resolution = "Es ist **blau**, <at>Mia</at>.\n" + "".join(f"Schritt {n}: nachsehen.\n" for n in range(200))
            assert resolve(chat.client, "T-1", resolution).is_success
            settle(site)
    _, *news = microsoft.posted(mia.chat)
    assert len(news) > 1
    assert "\n".join(post.text for post in news).endswith(f"T-1 gelöst.\n{resolution.strip()}")


def forged_activities_are_refused(chat, microsoft):
    stored, sent, now = chat.count("chat_events"), message(microsoft, "nora", AIDS), int(time.time())
    claims = jwt.decode(token(microsoft), options={"verify_signature": False})
    tokens = {
        "bad signature": token(microsoft, signed_by="stranger"),
        "unknown key": token(microsoft, "stranger"),
        "key of another channel": token(microsoft, "webchat"),
        "key without endorsements": token(microsoft, "bare"),
        "expired": token(microsoft, exp=now - 400),
        "not yet valid": token(microsoft, nbf=now + 3000),
        "no expiry": token(microsoft, exp=None),
        "wrong audience": token(microsoft, aud=SOMEONE),
        "no audience": token(microsoft, aud=None),
        "wrong issuer": token(microsoft, iss="https://api.botframework"),
        "no issuer": token(microsoft, iss=None),
        "emulator": token(microsoft, iss=f"https://login.microsoftonline.com/{TENANT}/v2.0", azp=APP_ID, ver="2.0"),
        "no service URL": token(microsoft, serviceurl=None),
        "unsigned": jwt.encode(claims, None, "none", {"kid": "first"}),
        "symmetric": jwt.encode(claims, SECRET, "HS256", {"kid": "first"}),
        "no token": "a.b.c",
    }
    statuses = {fault: deliver(chat.client, microsoft, sent, each).status_code for fault, each in tokens.items()}
    assert statuses == dict.fromkeys(tokens, 401)
    assert chat.client.post("/api/messages", json=sent).status_code == 401

    foreign, nameless = ({**sent["conversation"], "tenantId": tenant} for tenant in (OTHER_TENANT, None))
    for status, changes in [
        (401, {"serviceUrl": f"{microsoft.url}/elsewhere/"}),
        (401, {"serviceUrl": None}),
        (403, {"channelId": "webchat"}),
        (403, {"channelData": {"tenant": {"id": OTHER_TENANT}}}),
        (403, {"conversation": foreign}),
        (403, {"conversation": nameless, "channelData": {}}),
    ]:
        assert deliver(chat.client, microsoft, sent | changes).status_code == status, changes
    without_url = deliver(chat.client, microsoft, sent | {"serviceUrl": None}, tokens["no service URL"])
    assert without_url.status_code == 401
    assert chat.count("chat_events") == stored
    assert len(chat.send(sent)) == 1, "only the faults were refused"


def malformed_activities_are_refused(chat, microsoft):
    stored, sent = chat.count("chat_events"), message(microsoft, "nora", AIDS)
    faults = [
        {"id": None},
        {"id": "1" * 5000},
        {"from": None},
        {"from": "nora"},
        {"recipient": None},
        {"conversation": {"id": "a:1"}},
        {"entities": [{"type": "mention"}]},
        {"channelData": 7},
        {"text": None, "value": {"other": 1}},
        {"type": "invoke", "name": "adaptiveCard/action", "value": {"action": []}},
    ]
    for body in [b"", b"\xff", b"[]", b"null", b"[" * 20_000, *(sent | fault for fault in faults)]:
        assert deliver(chat.client, microsoft, body).status_code == 400, body
    for kind in ("typing", "messageReaction", "conversationUpdate", "invoke"):
        assert chat.send(activity(microsoft, "nora", type=kind)) == []
    assert chat.count("chat_events") == stored


def throttling_and_outages_are_survived(chat, microsoft):
    channel = microsoft.room("julien")
    microsoft.faults["member"].append(error(500, "ServiceError"))
    microsoft.faults["send"].append(error(502, "BadGateway"))
    microsoft.faults["create"].append(error(429, "Throttled", {"retry-after": "3000"}))
    before = len(microsoft.posts)
    assert deliver(chat.client, microsoft, message(microsoft, "julien", AIDS, channel)).status_code == 200
    put_off = "SELECT 1 FROM procrastinate_jobs WHERE queue_name = 'teams' AND scheduled_at > now() + '45 minutes'"
    wait_for(lambda: chat.site.sql(put_off))
    hurry(chat.site)
    settle(chat.site)
    posts = microsoft.posts[before:]
    assert [post.conversation.partition(";")[0] for post in posts] == [channel, microsoft.users["julien"].chat]
    assert not any(microsoft.faults.values())


def nothing_restricted_reaches_a_room(chat, microsoft):
    for ending in ("thread.tacv2", "thread.v2"):
        room = microsoft.room("reto", "carla", ending=ending)
        acknowledgement, privileged = chat.say("reto", WRITE_OFF, room)
        same, ordinary = chat.say("carla", WRITE_OFF, room)
        assert acknowledgement.activity == same.activity
        assert (privileged.conversation, has_restricted([privileged])) == (microsoft.users["reto"].chat, True)
        assert (ordinary.conversation, has_restricted([ordinary])) == (microsoft.users["carla"].chat, False)

        (refusal,) = chat.press("carla", privileged, "Teilen", conversation=acknowledgement.conversation)
        assert refusal.conversation == ordinary.conversation
        shared, confirmation = chat.press("reto", privileged, "Teilen")
        assert (shared.conversation, shared.buttons) == (acknowledgement.conversation, [])
        assert (";messageid=" in shared.conversation) == (ending == "thread.tacv2")
        assert "weicht von Ihrer ab" in confirmation.text
        assert microsoft.posted(room) == [acknowledgement, same, shared]
        assert not has_restricted([acknowledgement, shared, refusal])


def nothing_is_posted_before_outsiders(chat, microsoft):
    guest = microsoft.add(User("guest", SOMEONE, "reto.caduff@example.org", role="guest"))
    with_guest, joined_later = microsoft.room("sandra", "guest"), microsoft.room("sandra")
    meeting = microsoft.room("sandra", prefix="meeting_", ending="thread.v2")
    assert chat.say("guest", WRITE_OFF, with_guest) == []
    (refusal,) = chat.say("guest", WRITE_OFF)
    assert "nicht eingerichtet" in refusal.text

    _, earlier = chat.say("sandra", WRITE_OFF, joined_later)
    microsoft.rooms[joined_later].append(guest)
    for answer in (earlier, *chat.say("sandra", WRITE_OFF, with_guest), *chat.say("sandra", WRITE_OFF, meeting)):
        (refusal,) = chat.press("sandra", answer, "Teilen")
        assert refusal.text.startswith("Nicht geteilt")
    assert [len(microsoft.posted(room)) for room in (with_guest, meeting, joined_later)] == [0, 0, 1]


def test_entra_decides_who_reads_what_and_its_failure_gives_no_answer(new_clinic, microsoft, tmp_path):
    site = new_clinic(directory="entra", directory_cache_seconds=0)
    folder = shutil.copytree(CLINIC, tmp_path / "clinic")
    (folder / "groups.csv").write_text("group,roles,entra_id\nhr,,hr-id\n")
    assert site.ingest(folder).errors == []
    newcomer = microsoft.add(User("newcomer", SOMEONE, "newcomer@example.org", groups=["payroll-id"]))
    microsoft.parent_groups["payroll-id"] = ["hr-id"]
    with chatting(site, microsoft) as chat:
        assert has_restricted(chat.say("newcomer", PAY))

        microsoft.faults["memberships"].append(error(403, "Authorization_RequestDenied"))
        (failure,) = chat.say("newcomer", PAY)
        assert "nicht verfügbar" in failure.text

        newcomer.groups = []
        (handover,) = chat.say("newcomer", PAY)
        assert "T-1" in handover.text
        assert not has_restricted([handover])

        microsoft.users["tom"].graph["accountEnabled"] = False
        (refusal,) = chat.say("tom", PAY)
        assert "nicht eingerichtet" in refusal.text


def test_a_site_is_chosen_and_an_amount_is_typed(new_site, microsoft):
    with chatting(new_site(foundry_of("mia.steiner@example.org")), microsoft) as chat:
        (sites,) = chat.say("mia", "May I park in the yard?")
        assert "No, that is not allowed" in chat.press("mia", sites, "Lille")[0].text
        assert "Please type the number" in chat.say("mia", "May I order materials?")[0].text
        assert "Yes, that is allowed" in chat.say("mia", "750")[0].text
