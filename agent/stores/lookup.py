"""A table as a mapping whose values are read only when they are asked for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

_V = TypeVar("_V")


class Lookup(Mapping[str, _V]):
    """Good for as long as the connection that `read` uses."""

    def __init__(self, keys: Iterable[str], read: Callable[[list[str]], Mapping[str, _V]]) -> None:
        self._keys, self._read = dict.fromkeys(keys), read
        self._values: dict[str, _V] = {}

    def of(self, keys: Iterable[str]) -> dict[str, _V]:
        """Those that are there, with one statement for all."""
        wanted = [key for key in keys if key in self._keys]
        if missing := [key for key in wanted if key not in self._values]:
            self._values |= self._read(missing)
        return {key: self._values[key] for key in wanted}

    def __getitem__(self, key: str) -> _V:
        return self.of([key])[key]

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
