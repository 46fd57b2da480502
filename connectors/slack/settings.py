"""Slack's settings. The secrets have the names that Slack's own tools use."""

import re
from typing import Self

from pydantic import Field, HttpUrl, SecretStr, field_validator, model_validator

from agent.settings import EnvironmentSettings


class SlackSettings(EnvironmentSettings):
    bot_token: SecretStr | None = Field(default=None, validation_alias="SLACK_BOT_TOKEN")
    signing_secret: SecretStr | None = Field(default=None, validation_alias="SLACK_SIGNING_SECRET")
    app_token: SecretStr | None = Field(default=None, validation_alias="SLACK_APP_TOKEN")
    slack_api_url: HttpUrl = HttpUrl("https://slack.com/api/")

    @property
    def is_on(self) -> bool:
        """Whether events come in. The bot token alone is enough to post, and for the directory."""
        return bool(self.signing_secret or self.app_token)

    @field_validator("bot_token", "signing_secret", "app_token")
    @classmethod
    def _is_usable(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(r"[!-~]+", secret.get_secret_value()):
            raise ValueError("holds a space, a line break or a character that is not ASCII; copy it again")
        if secret and secret.get_secret_value().startswith("xoxp-"):
            raise ValueError("is a user's token, with which Proviso would act as that person")
        return secret

    @model_validator(mode="after")
    def _can_answer(self) -> Self:
        if self.is_on and not self.bot_token:
            raise ValueError("SLACK_SIGNING_SECRET and SLACK_APP_TOKEN need SLACK_BOT_TOKEN")
        return self
