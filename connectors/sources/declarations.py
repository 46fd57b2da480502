"""What sources.yaml may say. It names the environment variables that hold secrets, so it can be stored and shared."""

import os
import re
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal, Self, cast, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, HttpUrl, model_validator

from agent.domain.sources import SourceDown
from agent.ingest.permissions.access_file import Principals
from agent.settings import EnvironmentSettings
from connectors.http import SecureUrl, may_carry_secrets, requiring
from connectors.microsoft import GUID
from graph_schema.ontology import ONE_OR_MORE

_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_NOT_A_VARIABLE = "must be the name of an environment variable, in capitals, and never the secret itself"
_NOT_A_GUID = "must be an ID such as 6f1c2d3e-0000-4000-8000-00000000b0a2"


def _duration(raw: object) -> object:
    if isinstance(raw, float):  # As it is stored.
        return raw
    if not (found := re.fullmatch(r"([1-9]\d{0,4}) ?(s|m|min|h|d)", str(raw).lower())):
        raise ValueError("must be a time such as 90s, 5m, 1h or 2d")
    return timedelta(seconds=int(found[1]) * _UNIT_SECONDS[found[2][0]])


Duration = Annotated[timedelta, BeforeValidator(_duration)]
Names = Annotated[tuple[str, ...], ONE_OR_MORE]
Variable = Annotated[str, requiring(re.compile(r"[A-Z_][A-Z0-9_]{0,99}").fullmatch, _NOT_A_VARIABLE)]
Guid = Annotated[str, AfterValidator(str.lower), requiring(GUID.fullmatch, _NOT_A_GUID)]
_NO_LOGIN = requiring(lambda url: not (url.username or url.password), "must not hold a user or password")


class SyncSettings(EnvironmentSettings):
    """What the environment says about sync."""

    sources_file: Path | None = None
    # Whether this process takes sync jobs.
    sync: bool = True


class _Declared(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, ser_json_timedelta="float", str_strip_whitespace=True)

    sync_every: Duration = timedelta(hours=1)

    def secrets(self) -> list[str]:
        return [variable for name, variable in self if name.endswith("_env") and variable]


class _WithPermissions(_Declared):
    permissions_every: Duration = timedelta(minutes=5)
    permissions_max_age: Duration = timedelta(hours=4)
    # By the source's id, whom a user or group stands for, besides those that the source names.
    users: dict[str, Principals] = {}
    groups: dict[str, Principals] = {}

    @model_validator(mode="after")
    def _can_stay_fresh(self) -> Self:
        if self.permissions_max_age < 2 * self.permissions_every:
            raise ValueError("permissions_max_age must be at least twice permissions_every")
        return self


class DeclaredFolder(_Declared):
    type: Literal["folder"]
    path: Path
    # None for the knowledge folder, which has its access.yaml.
    readers: Principals | None = None
    permissions_every: Duration = timedelta(minutes=5)
    # Where the files can be opened in a browser.
    url: Annotated[HttpUrl, _NO_LOGIN] | None = None

    @property
    def link(self) -> str | None:
        return str(self.url) if self.url else None


class DeclaredWebsite(_Declared):
    type: Literal["website"]
    sitemap: Annotated[HttpUrl, _NO_LOGIN]
    readers: Principals
    include: Names = ("*",)
    exclude: Names = ()
    # With a user, the token is the password of HTTP basic authentication.
    user: str = ""
    token_env: Variable | None = None

    @model_validator(mode="after")
    def _keeps_its_secret(self) -> Self:
        if self.user and not self.token_env:
            raise ValueError("user needs token_env")
        if self.token_env and not may_carry_secrets(self.sitemap):
            raise ValueError("with token_env, the sitemap must start with https://")
        return self


class DeclaredConfluence(_WithPermissions):
    type: Literal["confluence"]
    url: Annotated[SecureUrl, _NO_LOGIN]
    spaces: Names = Field(min_length=1)
    user: str = Field(min_length=1)
    token_env: Variable


class DeclaredSharePoint(_WithPermissions):
    type: Literal["sharepoint"]
    site: Annotated[SecureUrl, _NO_LOGIN]
    tenant: Guid
    app_id: Guid
    secret_env: Variable | None = None
    certificate_env: Variable | None = None
    # None for all of the site's.
    libraries: Names | None = None
    pages: bool = True
    # These differ only in a national cloud.
    login_url: Annotated[SecureUrl, _NO_LOGIN] = HttpUrl("https://login.microsoftonline.com")
    graph_url: Annotated[SecureUrl, _NO_LOGIN] = HttpUrl("https://graph.microsoft.com")

    @model_validator(mode="after")
    def _has_one_credential(self) -> Self:
        if len(self.secrets()) != 1:
            raise ValueError("give either certificate_env or secret_env")
        return self


Declared = DeclaredFolder | DeclaredWebsite | DeclaredConfluence | DeclaredSharePoint
_TYPES = {get_args(kind.model_fields["type"].annotation)[0]: kind for kind in get_args(Declared)}


def declaration(fields: object) -> Declared:
    """Raises ValueError."""
    if not isinstance(fields, dict) or not (kind := _TYPES.get(name := str(fields.get("type")).lower())):
        raise ValueError(f"it needs a `type`, one of {', '.join(_TYPES)}")
    return cast(Declared, kind.model_validate(fields | {"type": name}))


def secret(variable: str) -> str:
    if not (value := os.environ.get(variable, "").strip()):
        raise SourceDown(f"the environment variable {variable} is not set")
    return value
