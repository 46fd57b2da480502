"""The settings of sync. Those of each source stand in sources.yaml."""

from pathlib import Path

from agent.settings import EnvironmentSettings


class SyncSettings(EnvironmentSettings):
    sources_file: Path | None = None
    # Whether this process takes sync jobs.
    sync: bool = True
