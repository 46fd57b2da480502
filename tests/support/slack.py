"""A Slack workspace on loopback: the Web API methods that Proviso calls, and Socket Mode."""

import asyncio
import csv
import itertools
import json
import threading
import uuid
from collections import defaultdict
from dataclasses import dataclass

from aiohttp import web

from connectors.slack.manifest import manifest
from connectors.slack.settings import SlackSettings
from tests.support import slack_limits
from tests.support.folders import CLINIC

TEAM, BOT = "T0CLINIC", "U0PROVISO"
BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "xoxb-made-up", "xapp-made-up", "made-up-signing-secret"
# By first name.
STAFF = {row["email"].split(".")[0]: row for row in csv.DictReader((CLINIC / "people.csv").read_text().splitlines())}
MIA, TOM, NORA = (STAFF[name]["slack_id"] for name in ("mia", "tom", "nora"))

_CONVERSATION_SCOPES = {"channels:read", "groups:read", "mpim:read"}
SCOPES = {
    "apps.connections.open": set(),
    "auth.test": set(),
    "chat.postMessage": {"chat:write"},
    "conversations.info": _CONVERSATION_SCOPES,
    "conversations.members": _CONVERSATION_SCOPES,
    "reactions.add": {"reactions:write"},
    "reactions.remove": {"reactions:write"},
    "usergroups.users.list": {"usergroups:read"},
    "users.info": {"users:read"},
    "users.list": {"users:read"},
    "users.lookupByEmail": {"users:read.email"},
    "users.profile.get": {"users.profile:read"},
}
_GRANTED = set(json.loads(manifest(None))["oauth_config"]["scopes"]["bot"])
# Slack may give fewer than the caller's limit.
_PAGE = 15


def direct(account):
    """The account's chat with Proviso."""
    return f"D{account[1:]}"


@dataclass
class Post:
    channel: str
    thread: str | None
    ts: str
    blocks: list
    arguments: dict

    @property
    def shown(self):
        return slack_limits.shown(self.blocks)

    @property
    def buttons(self):
        return slack_limits.buttons(self.blocks)


class _Error(Exception):
    pass


class FakeSlack:
    """Has the clinic's staff. `replies[method]` holds `(status, headers, body)` to give before the true replies."""

    def __init__(self):
        self.users, self.channels, self.user_groups, self.disabled_groups = {}, {}, {}, set()
        self.custom_fields = {}
        self.enterprise = None
        self.calls, self.posts, self.reactions, self.replies = [], [], set(), defaultdict(list)
        self.sockets, self.acknowledged, self._tickets = [], {}, set()
        self._clock = itertools.count(1)
        self.add_user(BOT, is_bot=True)
        for row in STAFF.values():
            self.add_user(row["slack_id"], row["email"], locale=f"{row['language']}-CH")

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._start())
        return self

    def __exit__(self, *error):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def variables(self, socket=False):
        way_in = {"SLACK_APP_TOKEN": APP_TOKEN} if socket else {"SLACK_SIGNING_SECRET": SIGNING_SECRET}
        return {"SLACK_BOT_TOKEN": BOT_TOKEN, "PROVISO_SLACK_API_URL": f"{self.url}/api/", **way_in}

    def settings(self, **changed):
        unset = {"SLACK_APP_TOKEN": None, "SLACK_SIGNING_SECRET": None}
        return SlackSettings(**unset | {"SLACK_BOT_TOKEN": BOT_TOKEN, "slack_api_url": f"{self.url}/api"} | changed)

    def add_user(self, account, email=None, **fields):
        profile = {"email": email, "real_name": account.title()}
        self.users[account] = {"id": account, "team_id": TEAM, "deleted": False, "profile": profile, **fields}

    def add_channel(self, channel, *members, **fields):
        self.channels[channel] = ({"id": channel, "is_ext_shared": False, **fields}, [BOT, *members])

    def fail(self, method, status=200, error="fatal_error", **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        self.replies[method].append((status, named, {"ok": False, "error": error}))

    def posts_in(self, channel):
        return [post for post in self.posts if post.channel == channel]

    def new_ts(self):
        return f"1900000000.{next(self._clock):06}"

    def push(self, kind, payload):
        """Sends an envelope over the newest socket, and returns its id."""
        frame = {"envelope_id": str(uuid.uuid4()), "type": kind, "payload": payload}
        self._run(self.sockets[-1].send_json(frame | {"accepts_response_payload": kind != "events_api"}))
        return frame["envelope_id"]

    def ask_to_reconnect(self):
        self._run(self.sockets[-1].send_json({"type": "disconnect", "reason": "refresh_requested"}))

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _start(self):
        app = web.Application()
        app.add_routes([web.post("/api/{method}", self._answer), web.get("/link", self._link)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def _link(self, request):
        if request.query["ticket"] not in self._tickets:
            raise web.HTTPUnauthorized
        self._tickets.remove(request.query["ticket"])
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello"})
        self.sockets.append(socket)
        async for frame in socket:
            self.acknowledged[frame.json()["envelope_id"]] = frame.json().get("payload")
        return socket

    async def _answer(self, request):
        method, form = request.match_info["method"], dict(await request.post())
        self.calls.append(method)
        if self.replies[method]:
            status, headers, body = self.replies[method].pop(0)
            if status is None:
                request.transport.abort()
            return web.json_response(body, status=status or 500, headers=headers)
        try:
            token = APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN
            _require(method in SCOPES, "unknown_method")
            _require(request.headers.get("authorization") == f"Bearer {token}", "invalid_auth")
            _require(SCOPES[method] <= _GRANTED, "missing_scope")
            return web.json_response({"ok": True, **getattr(self, "_" + method.replace(".", "_").lower())(form)})
        except _Error as error:
            return web.json_response({"ok": False, "error": str(error)})

    def _auth_test(self, form):
        grid = {"enterprise_id": self.enterprise} if self.enterprise else {}
        return {"team_id": TEAM, "user_id": BOT, "bot_id": "B0PROVISO", **grid}

    def _apps_connections_open(self, form):
        self._tickets.add(ticket := uuid.uuid4().hex)
        return {"url": f"{self.url.replace('http', 'ws')}/link?ticket={ticket}"}

    def _chat_postmessage(self, form):
        channel = direct(form["channel"]) if form["channel"] in self.users else form["channel"]
        _require(channel in self.channels or channel in map(direct, self.users), "channel_not_found")
        blocks = json.loads(form.get("blocks", "[]"))
        fault = slack_limits.fault(form.get("text", ""), blocks)
        _require(fault is None, fault)
        self.posts.append(post := Post(channel, form.get("thread_ts"), self.new_ts(), blocks, form))
        return {"channel": channel, "ts": post.ts, "message": {"ts": post.ts}}

    def _reactions_add(self, form):
        _require((form["channel"], form["timestamp"]) not in self.reactions, "already_reacted")
        self.reactions.add((form["channel"], form["timestamp"]))
        return {}

    def _reactions_remove(self, form):
        _require((form["channel"], form["timestamp"]) in self.reactions, "no_reaction")
        self.reactions.remove((form["channel"], form["timestamp"]))
        return {}

    def _conversations_info(self, form):
        _require(form["channel"] in self.channels, "channel_not_found")
        return {"channel": self.channels[form["channel"]][0]}

    def _conversations_members(self, form):
        _require(form["channel"] in self.channels, "channel_not_found")
        return _page(self.channels[form["channel"]][1], form)

    def _users_info(self, form):
        _require(form["user"] in self.users, "user_not_found")
        return {"user": _as_asked(self.users[form["user"]], form)}

    def _users_profile_get(self, form):
        _require(form["user"] in self.users, "user_not_found")
        fields = {key: {"value": value, "alt": ""} for key, value in self.custom_fields.get(form["user"], {}).items()}
        return {"profile": self.users[form["user"]]["profile"] | {"fields": fields or None}}

    def _users_lookupbyemail(self, form):
        found = [each for each in self.users.values() if each["profile"]["email"] == form["email"]]
        _require(found and not found[0]["deleted"], "users_not_found")
        return {"user": _as_asked(found[0], form)}

    def _users_list(self, form):
        return _page([_as_asked(user, form) for user in self.users.values() if user["team_id"] == TEAM], form)

    def _usergroups_users_list(self, form):
        is_hidden = form["usergroup"] in self.disabled_groups and form.get("include_disabled") != "true"
        _require(form["usergroup"] in self.user_groups and not is_hidden, "no_such_subteam")
        return {"users": self.user_groups[form["usergroup"]]}


def _require(condition, error):
    if not condition:
        raise _Error(error)


def _as_asked(user, form):
    return {name: value for name, value in user.items() if name != "locale" or form.get("include_locale") == "true"}


def _page(members, form):
    start = int(form.get("cursor", 0))
    cursor = str(start + _PAGE) if start + _PAGE < len(members) else ""
    return {"members": members[start : start + _PAGE], "response_metadata": {"next_cursor": cursor}}
