"""Which chat model is used, if any."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, HttpUrl, SecretStr, field_validator, model_validator
from pydantic_settings import NoDecode

from agent.settings import EnvironmentSettings, listed

# Azure has no address of its own: each resource has one.
_URLS = {
    "openai": "https://api.openai.com/v1",
    "azure_openai": None,
    "anthropic": "https://api.anthropic.com",
    "ollama": "http://127.0.0.1:11434",
}

ChatUse = Literal["questions", "extraction", "phrasings"]


class ChatSettings(EnvironmentSettings):
    chat_model: str | None = None
    chat_for: Annotated[tuple[ChatUse, ...], NoDecode, BeforeValidator(listed)] = get_args(ChatUse)
    chat_url: HttpUrl | None = None
    chat_api_key: SecretStr | None = None
    # Reasoning models refuse the last dated version that is no preview, 2024-10-21.
    chat_api_version: str = "2025-04-01-preview"
    chat_reasoning_effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | None = None
    # Thinking counts too. GPT-4o refuses a limit above 16,384.
    chat_output_tokens: int = Field(default=16_000, ge=256, le=128_000)
    chat_timeout_seconds: float = Field(default=60, gt=0, le=600)

    def model_for(self, use: ChatUse) -> str | None:
        return self.chat_model if use in self.chat_for else None

    @property
    def provider(self) -> str:
        return (self.chat_model or "").partition(":")[0]

    @property
    def name(self) -> str:
        return (self.chat_model or "").partition(":")[2]

    @property
    def url(self) -> str:
        return str(self.chat_url or _URLS[self.provider]).rstrip("/")

    @field_validator("chat_model")
    @classmethod
    def _names_its_provider(cls, given: str | None) -> str | None:
        if given is None:
            return None
        provider, _, name = (part.strip() for part in given.partition(":"))
        provider = "azure_openai" if provider.lower() == "azure" else provider.lower()
        if provider not in _URLS or not name:
            raise ValueError(f"must be PROVIDER:MODEL, where PROVIDER is one of {', '.join(_URLS)}")
        return f"{provider}:{name}"

    @field_validator("chat_reasoning_effort", mode="before")
    @classmethod
    def _in_any_case(cls, given: object) -> object:
        return given.strip().lower() if isinstance(given, str) else given

    @field_validator("chat_url")
    @classmethod
    def _is_a_base(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.username or url.password or url.query or url.fragment):
            raise ValueError("must hold no password and no query; the key goes in PROVISO_CHAT_API_KEY")
        return url

    @field_validator("chat_api_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        text = key.get_secret_value().strip() if key else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("holds a character that no key has")
        return SecretStr(text) if text else None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.provider == "azure_openai" and not (self.chat_url and self.chat_api_key):
            raise ValueError("Azure needs PROVISO_CHAT_URL, the resource's endpoint, and PROVISO_CHAT_API_KEY")
        if self.provider in ("openai", "anthropic") and not (self.chat_url or self.chat_api_key):
            raise ValueError("PROVISO_CHAT_MODEL needs PROVISO_CHAT_API_KEY, or PROVISO_CHAT_URL for your own server")
        return self
