"""Finds a model on the Hugging Face hub or in a folder, and keeps it converted."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock
from pydantic import BaseModel

from agent.errors import Unavailable
from agent.models.conversion import WEIGHTS_FILE, convert
from agent.models.recipe import CONFIG_FILES, Recipe, Role, Unusable, read_recipe, require

TOKENIZER_FILE = "tokenizer.json"
_MANIFEST_FILE = "manifest.json"
_FILES = (*CONFIG_FILES, TOKENIZER_FILE, WEIGHTS_FILE)


class Manifest(BaseModel):
    revision: str
    # Equal for two models that split every text alike.
    tokenizer: str
    recipe: Recipe


@dataclass(frozen=True)
class ModelSource:
    role: Role
    setting: str
    revision: str | None

    @property
    def folder(self) -> Path | None:
        """A mistyped path must not be sent to the hub as a name."""
        path = Path(self.setting)
        return path.expanduser().resolve() if self.setting.startswith(("/", ".", "~")) or path.is_dir() else None

    @property
    def name(self) -> str:
        """Without a folder's place, which differs between machines."""
        return self.folder.name if self.folder else self.setting

    def converted(self, cache: Path) -> tuple[Path, Manifest]:
        try:
            target = cache / self.role / self._cached_name()
            if not target.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                with FileLock(cache / "lock"):
                    if not target.exists():
                        draft = cache / "incomplete"
                        shutil.rmtree(draft, ignore_errors=True)
                        draft.mkdir()
                        self._convert(draft)
                        draft.rename(target)
            return target, Manifest.model_validate_json((target / _MANIFEST_FILE).read_bytes())
        except (Unusable, OSError) as error:
            raise Unavailable(f"PROVISO_{self.role.upper()}: {self.setting} cannot be used: {error}.") from error

    def _cached_name(self) -> str:
        if not (folder := self.folder):
            return quote(self.setting.replace("/", "--") + (f"@{self.revision}" if self.revision else ""), safe="@")
        if not folder.is_dir():
            raise Unusable("there is no such folder")
        # Reading the weights on every start, to see whether they have changed, would take seconds.
        states = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in _files_in(folder)]
        return f"{folder.name}-{_digest(states)}"

    def _convert(self, target: Path) -> None:
        # The small files first, so that an unsupported model is refused before its weights are fetched.
        folder = self.folder or self._download(CONFIG_FILES, self.revision)
        recipe = read_recipe(folder, self.role)
        if self.folder:
            revision = _digest([_file_digest(path) for path in _files_in(folder)])
        else:
            revision = folder.name
            self._download(_FILES, revision)
        require(folder, WEIGHTS_FILE, TOKENIZER_FILE)
        manifest = Manifest(revision=revision, tokenizer=_tokenizer_digest(folder / TOKENIZER_FILE), recipe=recipe)
        convert(folder, target, self.role, recipe)
        shutil.copyfile(folder / TOKENIZER_FILE, target / TOKENIZER_FILE)
        (target / _MANIFEST_FILE).write_text(manifest.model_dump_json(), encoding="utf-8")

    def _download(self, files: Sequence[str], revision: str | None) -> Path:
        from huggingface_hub import snapshot_download

        try:
            return Path(snapshot_download(self.setting, revision=revision, allow_patterns=list(files)))
        except Exception as error:  # The hub's client has no common error class.
            raise Unavailable(
                f"Cannot fetch the {self.role} {self.setting} from huggingface.co: {error}\n"
                "Without network access, copy PROVISO_MODEL_CACHE from a machine that has it."
            ) from error


def _files_in(folder: Path) -> list[Path]:
    return [folder / name for name in _FILES if (folder / name).is_file()]


def _tokenizer_digest(path: Path) -> str:
    from tokenizers import Tokenizer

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
