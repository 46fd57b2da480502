"""Builds the provider's client so that only Proviso's own settings decide what is sent where."""

from typing import Any

import httpx
import httpx2
from langchain.chat_models import init_chat_model
from langchain_core.language_models import BaseChatModel

from agent.models.chat.settings import ChatSettings

# Ollama would otherwise cut a long prompt short without a word.
_OLLAMA_PROMPT_TOKENS = 16_384
# The setting has OpenAI's levels. Where Ollama lacks one, it gets the nearest.
_OLLAMA_THINKING = {"none": False, "minimal": "low", "xhigh": "high", "max": "high"}
_KEY_HEADERS = {"azure_openai": ("api-key", "{}"), "anthropic": ("x-api-key", "{}")}
_PLAIN_HEADERS = ("host", "accept", "accept-encoding", "content-length", "content-type", "anthropic-version")
# The SDKs read this one back from their own request.
_KEPT_HEADERS = (*_PLAIN_HEADERS, "x-stainless-raw-response")


def open_model(settings: ChatSettings) -> BaseChatModel:
    async def own_headers_only(request: httpx.Request | httpx2.Request) -> None:
        """The libraries add keys, organisations and whole headers from the environment."""
        for name in [name for name in request.headers if name not in _KEPT_HEADERS]:
            del request.headers[name]
        request.headers["user-agent"] = "proviso"
        if settings.chat_api_key:
            name, form = _KEY_HEADERS.get(settings.provider, ("authorization", "Bearer {}"))
            request.headers[name] = form.format(settings.chat_api_key.get_secret_value())

    # No timeout here: the turn's deadline cancels the call, even while a reply trickles in.
    http: dict[str, Any] = {"follow_redirects": False, "timeout": None, "event_hooks": {"request": [own_headers_only]}}
    options: dict[str, Any]
    limit = settings.chat_output_tokens
    if settings.provider == "ollama":
        options = {"base_url": settings.url, "async_client_kwargs": http, "temperature": 0}
        options |= {"num_predict": limit, "num_ctx": _OLLAMA_PROMPT_TOKENS + limit}
    else:
        # No temperature: reasoning models refuse one, and the name of a deployment does not tell which they are.
        options = {"http_async_client": httpx2.AsyncClient(**http), "max_retries": 0, "max_tokens": limit}
        # Without a key the libraries would look for one.
        options |= {"api_key": "set-per-request", **_endpoint(settings)}
    options |= _effort(settings)
    library = "openai" if _is_azure_v1(settings) else settings.provider
    model: BaseChatModel = init_chat_model(settings.name, model_provider=library, cache=False, **options)
    return model


def _effort(settings: ChatSettings) -> dict[str, Any]:
    if (effort := settings.chat_reasoning_effort) is None:
        return {}
    if settings.provider == "ollama":
        return {"reasoning": _OLLAMA_THINKING.get(effort, effort)}
    if settings.provider == "anthropic" and effort in ("none", "minimal"):
        # Its lowest level, given so that the library does not switch thinking on. Some models refuse to have it off.
        return {"output_config": {"effort": "low"}}
    return {"reasoning_effort": effort}


def _is_azure_v1(settings: ChatSettings) -> bool:
    """That API is OpenAI's own, under another path and with Azure's header for the key."""
    is_asked_for = settings.chat_api_version == "v1" or settings.url.endswith("/openai/v1")
    return settings.provider == "azure_openai" and is_asked_for


def _endpoint(settings: ChatSettings) -> dict[str, Any]:
    if settings.provider == "anthropic":
        return {"base_url": settings.url, "anthropic_proxy": None}
    shared = {"openai_proxy": None, "use_responses_api": False}
    if settings.provider == "openai":
        return shared | {"base_url": settings.url}
    if _is_azure_v1(settings):
        return shared | {"base_url": settings.url.removesuffix("/openai/v1") + "/openai/v1"}
    deployment = {"azure_endpoint": settings.url, "azure_deployment": settings.name}
    return shared | deployment | {"api_version": settings.chat_api_version, "base_url": None}
