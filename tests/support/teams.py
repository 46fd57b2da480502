"""Microsoft on loopback: the key server, the login service, the Bot Connector and Graph, with their limits."""

import csv
import json
import re
import secrets
import threading
import time
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import parse_qsl, unquote, urlsplit

from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

from connectors.teams.settings import TeamsSettings
from tests.support.folders import CLINIC
from tests.support.http import LocalServer, QuietHandler

APP_ID = "0a11ce00-0000-4000-8000-00000000a991"
PASSWORD = "not~a~real~secret"
TENANT = "7e4a4700-0000-4000-8000-000000000001"
OTHER_TENANT = "7e4a4700-0000-4000-8000-000000000002"
ISSUER = "https://api.botframework.com"
BOT = f"28:{APP_ID}"

MAX_MESSAGE_BYTES = 40 * 1024
SENDS_PER_SECOND = 7


@cache
def private_key(key_id):
    return rsa.generate_private_key(65537, 2048)


@dataclass
class User:
    name: str
    object_id: str | None
    email: str | None = None
    role: str = "user"
    tenant: str = TENANT
    # What only Graph knows. `graph` overrides fields of its reply.
    groups: list = field(default_factory=list)
    graph: dict = field(default_factory=dict)

    @property
    def id(self):
        return f"29:{self.name}"

    @property
    def chat(self):
        return f"a:chat/with-{self.name}"

    @property
    def principal_name(self):
        return f"{self.name}{'_elsewhere.example#EXT#' * (self.role == 'guest')}@login.example.org"

    def as_member(self):
        known = {"objectId": self.object_id, "email": self.email, "userPrincipalName": self.principal_name}
        member = {"id": self.id, "name": self.name, "tenantId": self.tenant, "userRole": self.role}
        return member | (known if self.object_id else {})

    def in_graph(self):
        return {
            "id": self.object_id,
            "mail": self.email,
            "userPrincipalName": self.principal_name,
            "displayName": self.name,
            "accountEnabled": True,
            "userType": "Guest" if self.role == "guest" else "Member",
            "preferredLanguage": None,
        } | self.graph


@dataclass
class Post:
    id: str
    conversation: str
    activity: dict

    @property
    def elements(self):
        """With each column's in place of the columns."""
        return [each for element in self._body for each in self._columns(element) or [element]]

    @property
    def _body(self):
        return self.activity["attachments"][0]["content"]["body"]

    @staticmethod
    def _columns(element):
        return [item for column in element.get("columns", ()) for item in column["items"]]

    @property
    def source_buttons(self):
        return [action for row in self._body for each in self._columns(row) for action in each.get("actions", ())]

    @property
    def runs(self):
        return [run for element in self.elements for run in element.get("inlines", ())]

    @property
    def text(self):
        lines = ("".join(run["text"] for run in each["inlines"]) for each in self.elements if "inlines" in each)
        return "\n".join(lines).replace("\N{NO-BREAK SPACE}", " ")

    @property
    def buttons(self):
        """Those that Teams shows."""
        return [action for element in self._body for action in element.get("actions", ())[:6]]


@dataclass
class Call:
    name: str
    query: dict
    body: bytes
    at: float = field(default_factory=time.monotonic)


def error(status, code, headers=None):
    return status, {"error": {"code": code, "message": code}}, headers or {}


class Microsoft(LocalServer):
    """Knows the clinic's people. Put `(status, body, headers)` into `faults[name of a route]` to have it sent next."""

    def __init__(self):
        super().__init__(_Handler)
        self.service_url = f"{self.url}/emea/"
        self.keys = {"first": ["msteams", "webchat"], "webchat": ["webchat"], "bare": []}
        self.users, self.rooms, self.parent_groups = {}, {}, {}
        self.posts, self.typing, self.calls = [], [], []
        self.faults = {name: [] for name in _ROUTES}
        self.token_seconds, self.tokens, self.lock, self._sent_at = 3599, {}, threading.Lock(), {}
        for row in csv.DictReader((CLINIC / "people.csv").read_text(encoding="utf-8").splitlines()):
            self.add(User(row["email"].partition(".")[0], row["teams_id"], row["email"]))

    @property
    def variables(self):
        return {
            "PROVISO_TEAMS_APP_ID": APP_ID,
            "PROVISO_TEAMS_APP_PASSWORD": PASSWORD,
            "PROVISO_TEAMS_TENANTS": TENANT,
            "PROVISO_TEAMS_OPENID_URL": f"{self.url}/openid",
            "PROVISO_TEAMS_LOGIN_URL": f"{self.url}/login",
            "PROVISO_TEAMS_GRAPH_URL": f"{self.url}/graph",
        }

    def settings(self, **changes):
        given = {name.removeprefix("PROVISO_").lower(): value for name, value in self.variables.items()}
        return TeamsSettings(**given | changes)

    def add(self, user):
        self.users[user.name] = user
        return user

    def room(self, *names, ending="thread.tacv2", prefix=""):
        place = f"19:{prefix}{secrets.token_hex(8)}@{ending}"
        self.rooms[place] = [self.users[name] for name in names]
        return place

    def posted(self, place):
        return [post for post in self.posts if post.conversation.partition(";")[0] == place]

    def called(self, name):
        return [call for call in self.calls if call.name == name]

    def answer(self, method, target, authorization, body):
        url = urlsplit(target)
        for name, (route_method, pattern, resource) in _ROUTES.items():
            if method == route_method and (found := re.fullmatch(pattern, url.path)):
                self.calls.append(call := Call(name, dict(parse_qsl(url.query)), body))
                if self.faults[name]:
                    return self.faults[name].pop(0)
                if resource and self.tokens.get(authorization.removeprefix("Bearer ")) != resource:
                    return error(401, "InvalidAuthenticationToken")
                return getattr(self, f"_{name}")(call, *map(unquote, found.groups()))
        return error(404, "NotFound")

    def _metadata(self, call):
        return 200, {"issuer": ISSUER, "jwks_uri": f"{self.url}/keys"}, {}

    def _keys(self, call):
        def published(key_id):
            key = RSAAlgorithm.to_jwk(private_key(key_id).public_key(), as_dict=True)
            return key | {"kid": key_id, "use": "sig", "endorsements": self.keys[key_id]}

        return 200, {"keys": [published(key_id) for key_id in self.keys]}, {}

    def _token(self, call, tenant):
        form = dict(parse_qsl(call.body.decode()))
        resource = {f"{ISSUER}/.default": "connector", f"{self.url}/graph/.default": "graph"}.get(form.get("scope"))
        if tenant != TENANT or form.get("grant_type") != "client_credentials" or not resource:
            return 400, {"error": "invalid_request"}, {}
        if (form.get("client_id"), form.get("client_secret")) != (APP_ID, PASSWORD):
            return 401, {"error": "invalid_client"}, {}
        self.tokens[token := secrets.token_urlsafe()] = resource
        return 200, {"token_type": "Bearer", "expires_in": self.token_seconds, "access_token": token}, {}

    def _roster(self, conversation):
        place, _, thread = conversation.partition(";messageid=")
        if thread and not place.endswith("@thread.tacv2"):
            return None
        return self.rooms.get(place) or [user for user in self.users.values() if user.chat == place] or None

    def _create(self, call):
        asked = json.loads(call.body)
        users = [user for user in self.users.values() if [{"id": user.id}] == asked["members"]]
        if asked["isGroup"] or asked["bot"]["id"] != BOT or asked["channelData"]["tenant"]["id"] != TENANT or not users:
            return error(400, "BadArgument")
        return 201, {"id": users[0].chat}, {}

    def _send(self, call, conversation):
        if not self._roster(conversation):
            return error(404, "ConversationNotFound")
        if len(call.body.decode().encode("utf-16-le")) > MAX_MESSAGE_BYTES:
            return error(413, "MessageSizeTooBig")
        recent = [at for at in self._sent_at.get(conversation, ()) if at > call.at - 1]
        if len(recent) >= SENDS_PER_SECOND:
            return error(429, "Throttled", {"retry-after": "1"})
        self._sent_at[conversation] = [*recent, call.at]
        activity = json.loads(call.body)
        if activity["type"] == "typing":
            self.typing.append(conversation)
            return 202, None, {}
        self.posts.append(post := Post(str(1_800_000_000_000 + len(self.posts)), conversation, activity))
        return 201, {"id": post.id}, {}

    def _member(self, call, conversation, member):
        found = [user for user in self._roster(conversation) or () if user.id == member]
        return (200, found[0].as_member(), {}) if found else error(404, "MemberNotFoundInConversation")

    def _members(self, call, conversation):
        if not (roster := self._roster(conversation)):
            return error(403, "BotNotInConversationRoster")
        start = int(call.query.get("continuationToken", "+/0=").strip("+/="))
        end = start + min(500, max(50, int(call.query.get("pageSize", 200))))
        more = {"continuationToken": f"+/{end}="} if end < len(roster) else {}
        return 200, {"members": [user.as_member() for user in roster[start:end]], **more}, {}

    def _in_tenant(self):
        return [user for user in self.users.values() if user.object_id and user.tenant == TENANT]

    def _user(self, call, key):
        found = [user for user in self._in_tenant() if key in (user.object_id, user.principal_name)]
        return (200, _selected(found[0], call), {}) if found else error(404, "Request_ResourceNotFound")

    def _users(self, call):
        comparison, written = r"(mail|userPrincipalName) eq '((?:[^']|'')*)'", call.query["$filter"]
        if not re.fullmatch(f"{comparison}( or {comparison})*", written):
            return error(400, "BadRequest")
        wanted = [(name, text.replace("''", "'").lower()) for name, text in re.findall(comparison, written)]
        found = [u for u in self._in_tenant() if any((u.in_graph()[name] or "").lower() == t for name, t in wanted)]
        return 200, {"value": [_selected(user, call) for user in found]}, {}

    def _memberships(self, call, key):
        if not (found := [user for user in self._in_tenant() if user.object_id == key]):
            return error(404, "Request_ResourceNotFound")
        groups = list(found[0].groups)
        for group in groups:
            groups += [parent for parent in self.parent_groups.get(group, ()) if parent not in groups]
        size, start = int(call.query.get("$top", 100)), int(call.query.get("$skiptoken", 0))
        if size > 999:
            return error(400, "Request_UnsupportedQuery")
        page = {"value": [{"@odata.type": "#microsoft.graph.group", "id": id} for id in groups[start : start + size]]}
        if start + size < len(groups):
            page["@odata.nextLink"] = f"{self.memberships_url(found[0])}?$top={size}&$skiptoken={start + size}"
        return 200, page, {}

    def memberships_url(self, user):
        return f"{self.url}/graph/v1.0/users/{user.object_id}/transitiveMemberOf"


def _selected(user, call):
    fields = call.query.get("$select", "id,mail,userPrincipalName,displayName,preferredLanguage").split(",")
    return {name: value for name, value in user.in_graph().items() if name in fields}


_ROUTES = {
    "metadata": ("GET", "/openid", None),
    "keys": ("GET", "/keys", None),
    "token": ("POST", "/login/([^/]+)/oauth2/v2.0/token", None),
    "create": ("POST", "/emea/v3/conversations", "connector"),
    "send": ("POST", "/emea/v3/conversations/([^/]+)/activities", "connector"),
    "member": ("GET", "/emea/v3/conversations/([^/]+)/members/([^/]+)", "connector"),
    "members": ("GET", "/emea/v3/conversations/([^/]+)/pagedmembers", "connector"),
    "user": ("GET", "/graph/v1.0/users/([^/]+)", "graph"),
    "users": ("GET", "/graph/v1.0/users", "graph"),
    "memberships": ("GET", "/graph/v1.0/users/([^/]+)/transitiveMemberOf", "graph"),
}


class _Handler(QuietHandler):
    def do_GET(self):
        body = self.read_body()
        with self.server.lock:
            status, reply, headers = self.server.answer(
                self.command, self.path, self.headers.get("authorization", ""), body
            )
        content = b"" if reply is None else json.dumps(reply).encode()
        self.respond(status, {**headers, "content-type": "application/json"}, content)

    do_POST = do_GET
