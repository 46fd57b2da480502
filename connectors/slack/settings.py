"""Slack's settings. The secrets have the names that Slack's own tools use."""

from typing import Self

from pydantic import Field, HttpUrl, SecretStr, model_validator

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

    @model_validator(mode="after")
    def _can_answer(self) -> Self:
        if self.is_on and not self.bot_token:
            raise ValueError("SLACK_SIGNING_SECRET and SLACK_APP_TOKEN need SLACK_BOT_TOKEN")
        return self
