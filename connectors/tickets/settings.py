"""What Jira and ServiceNow need besides their URL."""

from typing import Self

from pydantic import Field, SecretStr

from agent.errors import Refusal
from agent.settings import EnvironmentSettings


class _DeskSettings(EnvironmentSettings):
    @classmethod
    def needed_by(cls, variable: str) -> Self:
        try:
            return cls.from_environment()
        except Refusal as refusal:
            needed = ", ".join(cls.variable(name) for name, field in cls.model_fields.items() if field.is_required())
            raise Refusal(f"{refusal}. {variable} needs {needed}.") from None


class JiraSettings(_DeskSettings):
    jira_email: str
    jira_api_token: SecretStr
    jira_service_desk_id: int
    jira_request_type_id: int
    jira_webhook_secret: SecretStr | None = Field(default=None, min_length=16)


class ServiceNowSettings(_DeskSettings):
    servicenow_user: str
    servicenow_password: SecretStr
    servicenow_assignment_group: str | None = Field(default=None, pattern="^[0-9a-f]{32}$")
