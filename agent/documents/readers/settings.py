"""What reads images."""

import os
import re
from functools import lru_cache
from typing import Self

from pydantic import HttpUrl, SecretStr, ValidationError, model_validator

from agent.models.chat.settings import ChatSettings
from agent.settings import EnvironmentSettings


class ImageSettings(EnvironmentSettings):
    ocr: bool = True
    vision_model: str | None = None
    vision_url: HttpUrl | None = None
    vision_api_key: SecretStr | None = None

    def as_chat(self) -> ChatSettings:
        """A vision model is reached as the chat model is, but never with that one's address or key."""
        return ChatSettings(chat_model=self.vision_model, chat_url=self.vision_url, chat_api_key=self.vision_api_key)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        try:
            if self.vision_model:
                self.as_chat()
        except ValidationError as error:
            message = ChatSettings.explain(error)
            raise ValueError(re.sub("PROVISO_CHAT_(MODEL|URL|API_KEY)", r"PROVISO_VISION_\1", message)) from None
        return self


def image_settings() -> ImageSettings:
    """Validated once for each state of the environment, since a scan asks for every file."""
    return _validated(*(os.environ.get(ImageSettings.variable(field)) for field in ImageSettings.model_fields))


@lru_cache(maxsize=1)
def _validated(*values: str | None) -> ImageSettings:
    return ImageSettings.from_environment()
