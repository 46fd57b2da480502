"""Signs the chain's checkpoints, and reads and writes their files and keys."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from pydantic import ValidationError

from agent.errors import Refusal
from agent.stores.audit.chain import timestamp
from agent.stores.audit.verification import Checkpoint

_MAX_KEY_BYTES = 10_000


def sign(sequence: int, chain_hash: str, key: Ed25519PrivateKey) -> Checkpoint:
    unsigned = Checkpoint(sequence=sequence, hash=chain_hash, signed_at=timestamp(datetime.now(UTC)))
    return unsigned.model_copy(update={"signature": base64.b64encode(key.sign(_statement(unsigned))).decode()})


def read_checkpoints(path: Path, keys: list[Ed25519PublicKey]) -> list[Checkpoint]:
    """One a line. Raises Refusal unless each is signed by one of the keys."""
    with _file_errors("read", path):
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    found = [_checked(line, keys, f"{path}, line {n}") for n, line in enumerate(lines, start=1) if line.strip()]
    if not found:
        raise Refusal(f"{path} holds no checkpoint.")
    return found


def add_line(path: Path, line: str) -> None:
    with _file_errors("written", path), path.open("a+", encoding="utf-8") as file:
        file.seek(0)
        # An editor may have dropped the last line's end.
        file.write(("" if file.read()[-1:] in ("", "\n") else "\n") + line + "\n")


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
    with _file_errors("created", path):
        path.touch(mode=0o600, exist_ok=False)
        path.write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
        public.write_bytes(key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo))
    return public


def _key(path: Path) -> Ed25519PrivateKey | Ed25519PublicKey:
    with _file_errors("read", path), path.open("rb") as file:
        pem = file.read(_MAX_KEY_BYTES)
    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        is_private = b"PRIVATE KEY" in pem
        key = serialization.load_pem_private_key(pem, None) if is_private else serialization.load_pem_public_key(pem)
        if isinstance(key, Ed25519PrivateKey | Ed25519PublicKey):
            return key
    raise Refusal(f"{path} is not an Ed25519 key in PEM without a password. `proviso audit keygen` makes one.")


def _checked(line: str, keys: list[Ed25519PublicKey], place: str) -> Checkpoint:
    try:
        checkpoint = Checkpoint.model_validate_json(line)
    except ValidationError:
        raise Refusal(f"{place}: this is not a checkpoint.") from None
    for key in keys:
        with suppress(InvalidSignature, ValueError):
            key.verify(base64.b64decode(checkpoint.signature), _statement(checkpoint))
            return checkpoint
    raise Refusal(f"{place}: the checkpoint was changed, or signed with another key.")


def _statement(checkpoint: Checkpoint) -> bytes:
    return f"proviso audit checkpoint\n{checkpoint.sequence}\n{checkpoint.hash}\n{checkpoint.signed_at}".encode()


@contextmanager
def _file_errors(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"{error.filename or path} cannot be {verb}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} cannot be {verb}: it is not UTF-8 text.") from None
