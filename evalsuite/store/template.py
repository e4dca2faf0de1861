"""The files of a new suite."""

from pydantic import BaseModel

from evalsuite.formats.tables import yaml_text
from evalsuite.model.settings import FORMAT, Settings
from evalsuite.store import layout

CLASSES = """\
# Optional facts about each class. A class needs no entry here to hold cases.
#
# permission:
#   description: Questions whose answer depends on who is asking.
#   aliases: [access]      # other names that mean this class
#   sampleable: false      # traffic can never cover it, so it never retires
#   fidelity: low          # high, medium or low: how much its generated cases resemble real ones
#   critical: true         # a significant drop in this class alone blocks a release
#   pinned: true           # it quotes old docs on purpose, so it is never stale
# legal:
#   absence: Counsel answers these, never the bot.
"""


def _lines(model: type[BaseModel], given: dict[str, object], indent: str = "") -> list[str]:
    """Each setting under its description. Those left at their default are comments."""
    lines = []
    for name, info in model.model_fields.items():
        default = info.get_default(call_default_factory=True)
        if isinstance(default, BaseModel):
            lines += ["", f"{name}:", *_lines(type(default), {}, "  ")]
            continue
        setting = yaml_text.dump({name: given.get(name) or default}).strip().removesuffix(" null")
        lines += [f"{indent}# {info.description}", indent + ("" if given.get(name) else "# ") + setting]
    return lines


def new_files(existing_ignore: bytes, corpus: str | None, owner: str | None) -> dict[str, bytes]:
    """The files of an empty suite, by name."""
    settings = _lines(Settings, {"format": FORMAT, "corpus": corpus, "owner": owner})
    # .evalsuite/ is the index. The others are the lock, and a write that is under way.
    kept = existing_ignore.rstrip(b"\n") + b"\n" if existing_ignore else b""
    ignore = kept + b"/.evalsuite/\n/.evalsuite-*\n"
    return {
        ".gitignore": ignore,
        layout.CLASSES: CLASSES.encode(),
        layout.SETTINGS: "\n".join([*settings, ""]).encode(),
    }
