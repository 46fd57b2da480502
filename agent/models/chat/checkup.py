"""What an admin can do about a call to the chat model that has failed."""

from agent.models.chat.client import Call
from agent.models.chat.failures import CUT_OFF, EMPTY, FILTERED, MALFORMED, REFUSED, TIMEOUT

_NEEDS_SCHEMAS = "The model and its server must support JSON-schema output."
_THINK_LESS = "Raise PROVISO_CHAT_OUTPUT_TOKENS, or lower PROVISO_CHAT_REASONING_EFFORT."
_BAD_REQUEST = (
    "The model may not accept PROVISO_CHAT_REASONING_EFFORT, PROVISO_CHAT_OUTPUT_TOKENS or, on Azure, "
    f"PROVISO_CHAT_API_VERSION. {_NEEDS_SCHEMAS}"
)
# By how the failure begins.
_ADVICE = {
    MALFORMED: _NEEDS_SCHEMAS,
    CUT_OFF: f"The reply reached the output limit, against which thinking counts too. {_THINK_LESS}",
    EMPTY: f"The model may have spent its output on thinking. {_THINK_LESS}",
    REFUSED: "The model declined a harmless request. Choose another one.",
    FILTERED: "The provider's filter blocked a harmless request. Check the filter that is set for this model.",
    TIMEOUT: "Raise PROVISO_CHAT_TIMEOUT_SECONDS, lower PROVISO_CHAT_REASONING_EFFORT, or choose a faster model.",
    "HTTP 3": "Redirects are not followed. Set PROVISO_CHAT_URL to the final address.",
    "HTTP 400": _BAD_REQUEST,
    "HTTP 422": _BAD_REQUEST,
    "HTTP 401": "Check PROVISO_CHAT_API_KEY.",
    "HTTP 403": "Check that PROVISO_CHAT_API_KEY may use this model, and from this network.",
    "HTTP 404": "Check PROVISO_CHAT_URL and the name in PROVISO_CHAT_MODEL. On Azure, that is the deployment's name.",
    "HTTP 429": "Check the account's credit and rate limits. A lower PROVISO_CHAT_OUTPUT_TOKENS reserves less of them.",
    "HTTP 5": "The fault is at the provider. Try again later, or read your server's log.",
}
_OTHERWISE = "Check PROVISO_CHAT_URL, that the server runs, and any HTTPS_PROXY and SSL_CERT_FILE."


def explain_failure(call: Call) -> str:
    """With the provider's own words, which can quote the prompt: so only for a call of the exam."""
    said = f': "{call.detail}"' if call.detail else ""
    advice = next((text for start, text in _ADVICE.items() if str(call.failure).startswith(start)), _OTHERWISE)
    return f"({call.failure}){said}. {advice}"
