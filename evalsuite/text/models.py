"""Local language models, which are used only when asked for. They need the `models` extra."""

import os
from collections.abc import Callable, Sequence
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from evalsuite.model.cache import Cache
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.progress import tracked
from evalsuite.model.run import Array
from evalsuite.model.settings import ModelNames

Item = TypeVar("Item", str, tuple[str, str])

BATCH_CHARACTERS = 4000  # small batches keep the progress bar moving, and lose little when a run is stopped


class Models:
    """A suite's models. Each is loaded only if the cache lacks one of its results."""

    def __init__(self, names: ModelNames, root: Path, cache: Cache) -> None:
        if find_spec("sentence_transformers") is None:
            raise EvalsuiteError(
                'Models were asked for, and the "models" extra is not installed. '
                'Run `pip install ".[models]"` in evalsuite\'s folder, or pass --no-models.'
            )
        self._names, self._root, self._cache = names, root, cache
        self._loaded: dict[str, Any] = {}

    def embeddings(self, texts: Sequence[str]) -> Array:
        """A row of length 1 for each text, so that the product of two rows is their cosine similarity."""

        def embed(batch: list[str]) -> Any:
            model = self._load("embedding", "SentenceTransformer")
            return model.encode(batch, normalize_embeddings=True, show_progress_bar=False)

        return self._results("embedding", texts, embed, "Embedding texts")

    def support(self, pairs: Sequence[tuple[str, str]]) -> Array:
        """For each passage and answer, the probability that the answer follows from the passage."""
        return self._entailment("support", pairs, "Reading answers with a model")

    def follows(self, pairs: Sequence[tuple[str, str]]) -> Array:
        """For each two versions of a sentence, the probability that the second follows from the first."""
        return self._entailment("change", pairs, "Reading changes with a model")

    def _entailment(self, role: str, pairs: Sequence[tuple[str, str]], doing: str) -> Array:
        def infer(batch: list[tuple[str, str]]) -> Any:
            model = self._load(role, "CrossEncoder")
            labels = {label.lower(): column for column, label in model.config.id2label.items()}
            if "entailment" not in labels:
                raise EvalsuiteError(f'The model in model_names.{role} has no label "entailment". Name an NLI model.')
            return model.predict(batch, apply_softmax=True, show_progress_bar=False)[:, [labels["entailment"]]]

        return self._results(role, pairs, infer, doing).ravel()

    def _results(self, role: str, items: Sequence[Item], run: Callable[[list[Item]], Any], doing: str) -> Array:
        version = self._version(role)
        keys = {item: sha256(ascii((version, item)).encode()).digest() for item in items}
        known = self._cache.read(keys.values())
        for batch in tracked(_batches([item for item, key in keys.items() if key not in known]), doing):
            rows = np.asarray(run(batch), np.float32)
            fresh = {keys[item]: row.tobytes() for item, row in zip(batch, rows, strict=True)}
            self._cache.write(fresh)
            known |= fresh
        return np.array([np.frombuffer(known[keys[item]], np.float32) for item in items], np.float32, ndmin=2)

    def _place(self, role: str) -> str:
        name: str = getattr(self._names, role)
        folder = self._root / os.path.expanduser(name)  # noqa: PTH111 (Path's raises for an unknown user)
        return str(folder) if folder.is_dir() else name

    def _version(self, role: str) -> object:
        """A model in a folder may be trained again under the same name."""
        place = Path(self._place(role))
        files = sorted(file for file in place.rglob("*") if file.is_file()) if place.is_absolute() else []
        return str(place), [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]

    def _load(self, role: str, kind: str) -> Any:
        import sentence_transformers

        if role not in self._loaded:
            try:
                # Half precision, in which some models are stored, is many times slower on a CPU.
                model = getattr(sentence_transformers, kind)(self._place(role), model_kwargs={"dtype": "float32"})
            except (OSError, ValueError) as error:
                raise EvalsuiteError(
                    f'The model "{getattr(self._names, role)}" could not be loaded: {str(error).partition(chr(10))[0]} '
                    f"Set model_names.{role} in evalsuite.yaml to a name on the Hugging Face Hub, or to a folder."
                ) from None
            self._loaded[role] = model
        return self._loaded[role]


def _batches(items: list[Item]) -> list[list[Item]]:
    """Texts of like length go together, since a batch is padded to its longest."""
    batches: list[list[Item]] = []
    room = 0
    for size, item in sorted((len("".join(item)), item) for item in items):
        if size >= room:
            batches.append([])
            room = BATCH_CHARACTERS
        batches[-1].append(item)
        room -= size
    return batches
