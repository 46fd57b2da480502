"""All use of the archived Bot Framework SDK: its token validation and its activity schema."""

import json

from botbuilder.schema import Activity as SdkActivity
from botbuilder.schema import ChannelAccount, ConversationAccount
from botbuilder.schema.teams import TeamsChannelData
from botframework.connector.auth import JwtTokenExtractor, VerifyOptions

from agent.errors import DeliveryFailed
from connectors.teams.activities import Activity, AtMention, MalformedActivity
from connectors.teams.settings import TeamsSettings
from connectors.teams.signing_keys import CHANNEL, SigningKeys

_CLOCK_SKEW_SECONDS = 300


class Authenticator:
    """Built on the SDK's extractor. Its adapters also let in emulator and skill tokens, for any service URL."""

    def __init__(self, settings: TeamsSettings, keys: SigningKeys) -> None:
        self._app_id = settings.teams_app_id
        options = VerifyOptions([settings.teams_issuer], None, _CLOCK_SKEW_SECONDS, ignore_expiration=False)
        self._extractor = JwtTokenExtractor(options, str(settings.teams_openid_url), ["RS256"])
        self._extractor.open_id_metadata = keys

    async def service_url(self, authorization: str) -> str:
        """The one that the token vouches for. Raises PermissionError, or DeliveryFailed if the keys are missing."""
        try:
            identity = await self._extractor.get_identity_from_auth_header(authorization, CHANNEL)
        except (DeliveryFailed, PermissionError):
            raise
        except Exception as error:
            # The SDK raises a bare Exception for some tokens.
            raise PermissionError(f"the token is not valid ({type(error).__name__})") from None
        if identity is None:
            raise PermissionError("there is no token from the Bot Framework")
        if not self._app_id or identity.claims.get("aud") != self._app_id:
            raise PermissionError("the token is for another app")
        service_url = identity.claims.get("serviceurl")
        if "exp" not in identity.claims or not service_url or not isinstance(service_url, str):
            raise PermissionError("the token lacks an expiry or a service URL")
        return service_url


def read_activity(body: bytes) -> Activity:
    try:
        return _flattened(SdkActivity.deserialize(dict(json.loads(body))))
    except Exception:
        # The deserializer's errors have no common base, and they quote the body.
        raise MalformedActivity("the body is not an activity") from None


def _flattened(activity: SdkActivity) -> Activity:
    sender, bot = activity.from_property or ChannelAccount(), activity.recipient or ChannelAccount()
    conversation = activity.conversation or ConversationAccount()
    teams = TeamsChannelData.deserialize(dict(activity.channel_data or {}))
    # The SDK looks for `tenantID`, whereas Teams writes `tenantId`.
    tenants = (teams.tenant and teams.tenant.id, conversation.additional_properties.get("tenantId"))
    mentions = [entity.additional_properties for entity in activity.entities or () if entity.type == "mention"]
    fields = {
        "type": activity.type,
        "id": activity.id,
        "name": activity.name,
        "action": activity.action,
        "service_url": activity.service_url,
        "channel_id": activity.channel_id,
        "tenants": [tenant.lower() for tenant in tenants if tenant],
        "sender": sender.id,
        "sender_object_id": sender.aad_object_id,
        "bot": bot.id,
        "conversation": conversation.id,
        "conversation_type": conversation.conversation_type,
        "is_group": conversation.is_group,
        "channel_type": teams.channel and teams.channel.type,
        "is_meeting": teams.meeting is not None,
        "reply_to": activity.reply_to_id,
        "locale": activity.locale,
        "text": activity.text,
        "text_format": activity.text_format,
        "mentions": [AtMention(account=each["mentioned"]["id"], markup=each.get("text") or "") for each in mentions],
        "value": activity.value,
    }
    return Activity.model_validate({name: value for name, value in fields.items() if value is not None})
