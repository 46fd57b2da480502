"""Signed statements of where the chain ended. Kept elsewhere, they expose a cut tail or a rewritten chain."""

import base64
from datetime import UTC, datetime
from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from agent.errors import Refusal
from agent.stores.audit.chain import timestamp

_MAX_KEY_BYTES = 10_000


class Checkpoint(BaseModel):
    model_config = ConfigDict(frozen=True)

    sequence: int = Field(ge=1)
    hash: str
    signed_at: str
    signature: str = ""

    @property
    def statement(self) -> bytes:
        return f"proviso audit checkpoint\n{self.sequence}\n{self.hash}\n{self.signed_at}".encode()


def sign(sequence: int, chain_hash: str, key: Ed25519PrivateKey) -> Checkpoint:
    unsigned = Checkpoint(sequence=sequence, hash=chain_hash, signed_at=timestamp(datetime.now(UTC)))
    return unsigned.model_copy(update={"signature": base64.b64encode(key.sign(unsigned.statement)).decode()})


def read_checkpoints(path: Path, keys: list[Ed25519PublicKey]) -> list[Checkpoint]:
    """One a line. Raises Refusal unless each is signed by one of the keys."""
    found = []
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise Refusal(f"{path} cannot be read: {getattr(error, 'strerror', 'it is not UTF-8 text')}.") from None
    for number, line in ((n, line) for n, line in enumerate(lines, start=1) if line.strip()):
        try:
            found.append(Checkpoint.model_validate_json(line))
        except ValidationError:
            raise Refusal(f"{path}, line {number}: this is not a checkpoint.") from None
        if not any(_is_signed(found[-1], key) for key in keys):
            raise Refusal(f"{path}, line {number}: the checkpoint was changed, or signed with another key.")
    if not found:
        raise Refusal(f"{path} holds no checkpoint.")
    return found


def add_line(path: Path, line: str) -> None:
    try:
        with path.open("a+", encoding="utf-8") as file:
            file.seek(0)
            # An editor may have dropped the last line's end.
            file.write(("" if file.read()[-1:] in ("", "\n") else "\n") + line + "\n")
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from None


def private_key(path: Path) -> Ed25519PrivateKey:
    if not isinstance(key := _key(path), Ed25519PrivateKey):
        raise Refusal(f"{path} is a public key. Signing takes the private one.")
    return key


def public_key(path: Path) -> Ed25519PublicKey:
    key = _key(path)
    return key.public_key() if isinstance(key, Ed25519PrivateKey) else key


def create_key(path: Path) -> Path:
    """Returns the file of the public key."""
    key, public, pem = Ed25519PrivateKey.generate(), path.with_name(f"{path.name}.pub"), serialization.Encoding.PEM
    try:
        path.touch(mode=0o600, exist_ok=False)
        path.write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
        public.write_bytes(key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo))
    except OSError as error:
        raise Refusal(f"{error.filename} cannot be created: {error.strerror}.") from None
    return public


def _key(path: Path) -> Ed25519PrivateKey | Ed25519PublicKey:
    key: object = None
    try:
        with path.open("rb") as file:
            pem = file.read(_MAX_KEY_BYTES)
        is_private = b"PRIVATE KEY" in pem
        key = serialization.load_pem_private_key(pem, None) if is_private else serialization.load_pem_public_key(pem)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, TypeError, UnsupportedAlgorithm):
        pass
    if not isinstance(key, Ed25519PrivateKey | Ed25519PublicKey):
        raise Refusal(f"{path} is not an Ed25519 key in PEM without a password. `proviso audit keygen` makes one.")
    return key


def _is_signed(checkpoint: Checkpoint, key: Ed25519PublicKey) -> bool:
    try:
        key.verify(base64.b64decode(checkpoint.signature), checkpoint.statement)
    except (InvalidSignature, ValueError):
        return False
    return True
