"""The app package that an admin uploads to Teams."""

import io
import json
import zipfile
from contextlib import suppress
from importlib.resources import files
from typing import Any

from pydantic import HttpUrl, ValidationError

from agent.errors import Refusal
from connectors.microsoft import GUID

# From 1.25 on, an app for teams must also offer itself in shared channels, where outsiders read along.
_SCHEMA_VERSION = "1.17"
_SCOPES = ("personal", "team", "groupChat")
_ICONS = {"color": "color.png", "outline": "outline.png"}


def package(app_id: str, url: str) -> bytes:
    app_id = app_id.strip().lower()
    if not GUID.fullmatch(app_id):
        raise Refusal("Give the application (client) ID, which is a GUID, with --app-id or PROVISO_TEAMS_APP_ID.")
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as entries:
        entries.writestr("manifest.json", json.dumps(_manifest(app_id, _public_url(url)), indent=2))
        for name in _ICONS.values():
            entries.writestr(name, (files("connectors.teams") / "icons" / name).read_bytes())
    return archive.getvalue()


def _public_url(written: str) -> str:
    with suppress(ValidationError):
        url = HttpUrl(written)
        if url.scheme == "https" and not (url.username or url.password or url.query or url.fragment):
            return str(url).rstrip("/")
    raise Refusal("--url must be the server's public address, such as https://proviso.example.org.")


def _manifest(app_id: str, url: str) -> dict[str, Any]:
    return {
        "$schema": f"https://developer.microsoft.com/json-schemas/teams/v{_SCHEMA_VERSION}/MicrosoftTeams.schema.json",
        "manifestVersion": _SCHEMA_VERSION,
        "version": "1.0.0",
        "id": app_id,
        "developer": {"name": "Proviso", "websiteUrl": url, "privacyUrl": url, "termsOfUseUrl": url},
        "name": {"short": "Proviso", "full": "Proviso: the rule and its exception"},
        "description": {
            "short": "Answers your questions about the rules at work.",
            "full": "Ask whether you may do something. Proviso answers with the rule, its exceptions and their "
            "sources, from the documents that you may read. What it cannot answer goes to the service desk.",
        },
        "icons": _ICONS,
        "accentColor": "#1F4E5F",
        "bots": [{"botId": app_id, "scopes": _SCOPES, "isNotificationOnly": False, "supportsFiles": False}],
        "permissions": ["identity", "messageTeamMembers"],
        "validDomains": [HttpUrl(url).host],
    }
