"""What a job may ask of a cache. No result may depend on whether there is one."""

from collections.abc import Collection, Mapping
from typing import Protocol


class Cache(Protocol):
    def read(self, keys: Collection[bytes]) -> dict[bytes, bytes]: ...

    def write(self, results: Mapping[bytes, bytes]) -> None: ...
