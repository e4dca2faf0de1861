"""No literal assertion goes out on an answer in the bot's own words. Only that bot could pass it."""

from collections.abc import Sequence

from evalsuite.model.errors import BadInput
from evalsuite.model.wording import listed


def refuse_literal_matches(ids: Sequence[str], instead: str) -> None:
    """Stop the export if any case would get one. `instead` says how this tool grades by meaning."""
    if ids:
        problem = (
            f"These expect the bot's own words, so a literal match would fail a better answer: {listed(ids)}. "
            f"{instead} If the exact words are what you require: `evalsuite edit ID --set expected_from=labeller`."
        )
        raise BadInput([problem], "Nothing was exported.")
