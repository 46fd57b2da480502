"""Service desks on loopback: a webhook receiver, Jira Service Management Cloud and ServiceNow."""

import base64
import hmac
import json
import re
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from tests.support.http import LocalServer, QuietHandler

KEY = b"a key of thirty-two bytes, tests"
SECRET = "whsec_" + base64.b64encode(KEY).decode()
JIRA_SECRET = "what Jira signs its webhook with"


def signature(message_id, timestamp, body, key=KEY):
    signed = f"{message_id}.{timestamp}.".encode() + body
    return "v1," + base64.b64encode(hmac.digest(key, signed, "sha256")).decode()


def signed(event, message_id=None, key=KEY, age=0):
    """The arguments with which an HTTP client posts an event as Standard Webhooks specifies."""
    body = event if isinstance(event, bytes) else json.dumps(event).encode()
    message_id, timestamp = message_id or f"msg_{secrets.token_hex(8)}", str(int(time.time()) - age)
    headers = {"content-type": "application/json", "webhook-id": message_id, "webhook-timestamp": timestamp}
    return {"content": body, "headers": headers | {"webhook-signature": signature(message_id, timestamp, body, key)}}


def resolved(ticket, resolution):
    return {"type": "ticket.resolved", "data": {"id": ticket, "resolution": resolution}}


@dataclass
class Fault:
    """How one call goes wrong."""

    status: int | None = None
    headers: dict = field(default_factory=dict)
    body: bytes = b"{}"
    # Whether the desk does what it was asked all the same.
    acts: bool = False
    # The reply waits for this.
    release: threading.Event | None = None


@dataclass
class Call:
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes


class FakeDesk(LocalServer):
    """`faults` holds, by method and path, what goes wrong with the next calls."""

    def __init__(self):
        super().__init__(_Handler)
        self.calls, self.tickets, self.faults, self._holds = [], [], {}, []

    def __exit__(self, *error):
        for hold in self._holds:
            hold.set()
        super().__exit__(*error)

    def fail(self, call, *faults):
        self.faults.setdefault(call, []).extend(faults)

    def stall(self):
        """The next ticket is created, but not confirmed until the returned event is set."""
        self._holds.append(threading.Event())
        self.fail(self.CREATE, Fault(acts=True, release=self._holds[-1]))
        return self._holds[-1]

    def called(self, call):
        return [made for made in self.calls if (made.method, made.path) == call]


class FakeWebhook(FakeDesk):
    CREATE = ("POST", "/tickets")
    FIRST_NUMBER = "CASE-1"

    @property
    def settings(self):
        return {"ticket_webhook_url": f"{self.url}/tickets?token=hush", "ticket_webhook_secret": SECRET}

    @property
    def variables(self):
        return {}

    def answer(self, call):
        message_id = call.headers["webhook-id"]
        if call.headers["webhook-signature"] != signature(message_id, call.headers["webhook-timestamp"], call.body):
            return 401, {}
        known = [ticket["webhook-id"] for ticket in self.tickets]
        if message_id not in known:
            known.append(message_id)
            self.tickets.append(json.loads(call.body) | {"webhook-id": message_id})
        number = known.index(message_id) + 1
        return 200, {"number": f"CASE-{number}", "url": f"{self.url}/cases/{number}"}


class FakeJira(FakeDesk):
    CREATE = ("POST", "/rest/servicedeskapi/request")
    FIND = ("GET", "/rest/api/2/search/jql")
    USERS = ("GET", "/rest/api/2/user/search")
    FIRST_NUMBER = "HELP-1"
    OWN = "proviso@example.org"

    def __init__(self):
        super().__init__()
        self.users, self.is_indexed, self.heeds_comment_filter = [], True, True
        self.own_account, self.agent = self.add_user(self.OWN), self.add_user("agent@example.org")

    @property
    def settings(self):
        return {"jira_url": self.url}

    @property
    def variables(self):
        return {
            "PROVISO_JIRA_EMAIL": self.OWN,
            "PROVISO_JIRA_API_TOKEN": "hush",
            "PROVISO_JIRA_SERVICE_DESK_ID": "3",
            "PROVISO_JIRA_REQUEST_TYPE_ID": "25",
            "PROVISO_JIRA_WEBHOOK_SECRET": JIRA_SECRET,
        }

    def add_user(self, email, active=True, hides_email=False, is_customer=True):
        user = {"id": f"qm:{secrets.token_hex(8)}", "email": email, "active": active}
        self.users.append(user | {"hides_email": hides_email, "is_customer": is_customer})
        return self.users[-1]

    def requester(self, ticket):
        return None if ticket["reporter"] is self.own_account else ticket["reporter"]["email"]

    def add_request(self, description, reporter=None, summary=""):
        request = {"key": f"HELP-{len(self.tickets) + 1}", "summary": summary, "description": description}
        self.tickets.append(request | {"reporter": reporter or self.agent, "comments": []})
        return self.tickets[-1]

    def comment(self, request, body, author=None, public=True):
        created = {"epochMillis": 1_900_000_000_000 + len(request["comments"])}
        request["comments"].append({"body": body, "public": public, "author": author or self.agent, "created": created})

    def event(self, request, change=1, item=None, secret=JIRA_SECRET):
        """The arguments with which an HTTP client posts Jira's webhook. Internal notes are part of its payload."""
        comments = [{"body": comment["body"], "jsdPublic": comment["public"]} for comment in request["comments"]]
        fields = {"description": request["description"], "comment": {"comments": comments}}
        item = item or {"field": "resolution", "from": None, "to": "10000", "toString": "Done"}
        event = {"webhookEvent": "jira:issue_updated", "issue": {"key": request["key"], "fields": fields}}
        body = json.dumps(event | {"changelog": {"id": str(change), "items": [item]}}).encode()
        headers = {
            "content-type": "application/json",
            "x-hub-signature": f"sha256={hmac.digest(secret.encode(), body, 'sha256').hex()}",
            "x-atlassian-webhook-identifier": secrets.token_hex(8),
        }
        return {"content": body, "headers": headers}

    def answer(self, call):
        if not _is_logged_in(call, self.OWN):
            return 401, {}
        if (call.method, call.path) == self.CREATE:
            return self._create(json.loads(call.body))
        if (call.method, call.path) == self.FIND:
            return self._search(call.query)
        if (call.method, call.path) == self.USERS:
            start = call.query["query"].lower()
            return 200, [self._user(user) for user in self.users if user["email"].lower().startswith(start)]
        for request in self.tickets:
            if call.path == f"{self.CREATE[1]}/{request['key']}":
                return 200, self._request(request)
            if call.path == f"{self.CREATE[1]}/{request['key']}/comment":
                return 200, self._comments(request, call.query)
        return 404, {"errorMessage": "Not found"}

    def _create(self, given):
        values, account = given["requestFieldValues"], given.get("raiseOnBehalfOf", self.own_account["id"])
        reporter = next((user for user in self.users if user["id"] == account and user["is_customer"]), None)
        fits = _length(values["summary"]) <= 255 and _length(values["description"]) <= 32_767
        is_known_type = (given["serviceDeskId"], given["requestTypeId"]) == ("3", "25")
        if not (reporter and fits and is_known_type) or "\n" in values["summary"]:
            return 400, {"errorMessage": f"Cannot create {values['summary']}"}
        return 201, self._request(self.add_request(values["description"], reporter, values["summary"]))

    def _search(self, query):
        if not (asked := re.fullmatch(r'description ~ "(\w+)" ORDER BY created ASC', query["jql"])):
            return 400, {"errorMessages": ["Error in the JQL Query"]}
        wanted = query.get("fields", "").split(",")
        found = [request for request in self.tickets if self.is_indexed and asked[1] in request["description"]]
        issues = [
            {"key": request["key"], "fields": {name: request[name] for name in wanted if name != "key"}}
            for request in found
        ]
        return 200, {"issues": issues, "isLast": True}

    def _comments(self, request, query):
        with_internal = query.get("internal") != "false" or not self.heeds_comment_filter
        shown = [comment for comment in request["comments"] if comment["public"] or with_internal]
        start = int(query.get("start", 0))
        page = [comment | {"author": self._user(comment["author"])} for comment in shown[start : start + 50]]
        return {"start": start, "limit": 50, "size": len(page), "isLastPage": start + 50 >= len(shown), "values": page}

    def _request(self, request):
        links = {"web": f"{self.url}/servicedesk/customer/portal/3/{request['key']}"}
        return {"issueKey": request["key"], "reporter": self._user(request["reporter"]), "_links": links}

    def _user(self, user):
        address = {} if user["hides_email"] else {"emailAddress": user["email"]}
        return {"accountId": user["id"], "active": user["active"], **address}


class FakeServiceNow(FakeDesk):
    CREATE = ("POST", "/api/now/table/incident")
    FIND = ("GET", "/api/now/table/incident")
    USERS = ("GET", "/api/now/table/sys_user")
    FIRST_NUMBER = "INC0010001"

    def __init__(self):
        super().__init__()
        self.users, self.unreadable = [], set()

    @property
    def settings(self):
        return {"servicenow_url": self.url}

    @property
    def variables(self):
        return {"PROVISO_SERVICENOW_USER": "proviso", "PROVISO_SERVICENOW_PASSWORD": "hush"}

    def add_user(self, email, active=True):
        self.users.append({"sys_id": secrets.token_hex(16), "email": email, "active": str(active).lower()})

    def requester(self, ticket):
        return next((user["email"] for user in self.users if user["sys_id"] == ticket.get("caller_id")), None)

    def answer(self, call):
        if not _is_logged_in(call, "proviso"):
            return 401, {"error": {"message": "User Not Authenticated"}, "status": "failure"}
        if (call.method, call.path) == self.CREATE:
            own = {"sys_id": secrets.token_hex(16), "number": f"INC{10_001 + len(self.tickets):07}"}
            self.tickets.append(json.loads(call.body) | own)
            return 201, {"result": self._shown(self.tickets[-1], call.query)}
        rows = {self.FIND: self.tickets, self.USERS: self.users}[call.method, call.path]
        for condition in call.query["sysparm_query"].split("^"):
            name, is_equality, value = condition.partition("=")
            # As the real one does, it drops a condition that it cannot use.
            if is_equality and name not in self.unreadable:
                rows = [row for row in rows if row.get(name, "").lower() == value.lower()]
        return 200, {"result": [self._shown(row, call.query) for row in rows[: int(call.query["sysparm_limit"])]]}

    def _shown(self, row, query):
        return {name: row.get(name, "") for name in query["sysparm_fields"].split(",") if name not in self.unreadable}


def _length(text):
    return sum(2 if ord(character) > 0xFFFF else 1 for character in text)


def _is_logged_in(call, user):
    return call.headers.get("authorization") == "Basic " + base64.b64encode(f"{user}:hush".encode()).decode()


class _Handler(QuietHandler):
    def do_POST(self):
        url, desk = urlsplit(self.path), self.server
        body = self.read_body()
        headers = {name.lower(): value for name, value in self.headers.items()}
        call = Call(self.command, url.path, dict(parse_qsl(url.query)), headers, body)
        desk.calls.append(call)
        faults = desk.faults.get((call.method, call.path))
        fault = faults.pop(0) if faults else Fault(acts=True)
        status, reply = desk.answer(call) if fault.acts else (None, None)
        content = fault.body if fault.status else json.dumps(reply).encode()
        if fault.release:
            fault.release.wait()
        with suppress(ConnectionError):
            self.respond(fault.status or status, fault.headers, content)

    do_GET = do_POST
