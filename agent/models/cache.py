"""Fetches a model from the Hugging Face hub or a folder, and keeps it converted."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import ClassVar
from urllib.parse import quote

from filelock import FileLock
from pydantic import BaseModel
from tokenizers import Tokenizer

from agent.deadline import off_the_clock
from agent.errors import Unavailable
from agent.models.conversion import WEIGHTS_FILE, convert
from agent.models.recipe import CONFIG_FILES, Recipe, Role, Unusable, read_recipe, require
from agent.models.settings import ModelSettings

TOKENIZER_FILE, _MANIFEST_FILE = "tokenizer.json", "manifest.json"
_FILES = (*CONFIG_FILES, TOKENIZER_FILE, WEIGHTS_FILE)


class Manifest(BaseModel):
    revision: str
    # Equal for two models that split every text alike.
    tokenizer: str
    recipe: Recipe


class CachedModel:
    """The model that the settings name for a role. It is fetched and converted when its manifest is first needed."""

    role: ClassVar[Role]

    def __init__(self, settings: ModelSettings, cache: Path) -> None:
        self._setting, self._wanted_revision = getattr(settings, self.role), getattr(settings, f"{self.role}_revision")
        self._cache, self.arithmetic = cache, settings.model_arithmetic
        # A mistyped path must not be sent to the hub as a name.
        is_path = self._setting.startswith(("/", ".", "~")) or Path(self._setting).is_dir()
        self._source = Path(self._setting).expanduser().resolve() if is_path else None
        # Without a folder's place, which differs between machines.
        self.name: str = self._source.name if self._source else self._setting

    @cached_property
    def manifest(self) -> Manifest:
        try:
            if not self.folder.exists():
                self.folder.parent.mkdir(parents=True, exist_ok=True)
                with off_the_clock(), FileLock(self._cache / "lock"):
                    if not self.folder.exists():
                        self._convert(self._cache / "incomplete").rename(self.folder)
            return Manifest.model_validate_json((self.folder / _MANIFEST_FILE).read_bytes())
        except (Unusable, OSError) as error:
            raise Unavailable(f"PROVISO_{self.role.upper()}: {self._setting} cannot be used: {error}.") from error

    @property
    def revision(self) -> str:
        return self.manifest.revision

    @cached_property
    def folder(self) -> Path:
        """Where the converted model belongs."""
        if not self._source:
            name = self._setting.replace("/", "--") + (f"@{self._wanted_revision}" if self._wanted_revision else "")
            return self._cache / self.role / quote(name, safe="@")
        if not self._source.is_dir():
            raise Unusable("there is no such folder")
        # Reading the weights on every start, to see whether they have changed, would take seconds.
        states = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in _files_in(self._source)]
        return self._cache / self.role / f"{self.name}-{_digest(states)}"

    def _convert(self, draft: Path) -> Path:
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        # The small files first, so that an unsupported model is refused before its weights are fetched.
        source = self._source or self._download(CONFIG_FILES, self._wanted_revision)
        recipe = read_recipe(source, self.role)
        if self._source:
            revision = _digest([_file_digest(path) for path in _files_in(source)])
        else:
            self._download(_FILES, revision := source.name)
        require(source, WEIGHTS_FILE, TOKENIZER_FILE)
        manifest = Manifest(revision=revision, tokenizer=_tokenizer_digest(source / TOKENIZER_FILE), recipe=recipe)
        convert(source, draft, self.role, recipe)
        shutil.copyfile(source / TOKENIZER_FILE, draft / TOKENIZER_FILE)
        (draft / _MANIFEST_FILE).write_text(manifest.model_dump_json(), encoding="utf-8")
        return draft

    def _download(self, files: Sequence[str], revision: str | None) -> Path:
        from huggingface_hub import snapshot_download

        try:
            return Path(snapshot_download(self._setting, revision=revision, allow_patterns=list(files)))
        except Exception as error:  # The hub's client has no common error class.
            raise Unavailable(
                f"Cannot fetch the {self.role} {self._setting} from huggingface.co: {error}\n"
                "Without network access, copy PROVISO_MODEL_CACHE from a machine that has it."
            ) from error


def _files_in(folder: Path) -> list[Path]:
    return [folder / name for name in _FILES if (folder / name).is_file()]


def _tokenizer_digest(path: Path) -> str:
    try:
        Tokenizer.from_file(str(path))
    except Exception as error:  # The library raises nothing narrower.
        raise Unusable(f"{TOKENIZER_FILE} cannot be read: {error}") from None
    return _digest(json.loads(path.read_bytes()) | {"truncation": None, "padding": None})


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
