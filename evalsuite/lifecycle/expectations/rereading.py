"""What models add to `stale`: a better kind for each change, and whether an answer lost its support."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from evalsuite.corpus.findings import Finding
from evalsuite.lifecycle.expectations.stale.results import StaleCase
from evalsuite.model.settings import StaleSettings
from evalsuite.text.chat import user_text
from evalsuite.text.claims.meaning import same_meaning, support_lost
from evalsuite.text.edits import changes_a_value
from evalsuite.text.normalise import wording
from evalsuite.text.terms import flattened, is_english

if TYPE_CHECKING:
    from evalsuite.text.models import Models


def reread(cases: Sequence[StaleCase], models: "Models", settings: StaleSettings) -> list[StaleCase]:
    """The same cases with the same statuses, so a model never changes which of them need review."""
    edits = list({_texts(f): None for case in cases for f in case.findings if _is_for_a_model(f)})
    same = dict(zip(edits, same_meaning(edits, models), strict=True))

    def with_kind(finding: Finding) -> Finding:
        if finding.status != "changed" or _texts(finding) not in same:
            return finding
        return finding.model_copy(update={"kind": "fact" if same[_texts(finding)] < settings.same_fact else "wording"})

    found = []
    for case, lost in zip(cases, support_lost([_before_and_after(case) for case in cases], models), strict=True):
        findings = list(map(with_kind, case.findings))
        kinds = [finding.kind for finding in findings if finding.status == case.status]
        kind = "fact" if "fact" in kinds else kinds[0]
        found.append(case.model_copy(update={"findings": findings, "kind": kind, "lost_support": lost}))
    return found


def _texts(finding: Finding) -> tuple[str, str]:
    return finding.old or "", finding.new or ""


def _is_for_a_model(finding: Finding) -> bool:
    """The rules are surer of a figure, of code and of a table, and the default model reads only English."""
    old, new = _texts(finding)
    if finding.status != "changed" or not is_english(old) or old.startswith(("```", "~~~", "|")):
        return False
    return not changes_a_value(wording(old), wording(new))


def _before_and_after(case: StaleCase) -> tuple[str, str, list[str], list[str]]:
    edits = [_texts(finding) for finding in case.findings if finding.status in ("changed", "gone")]
    answer = flattened(case.expected) if edits else ""
    return user_text(case.input), answer, [old for old, _ in edits], [new for _, new in edits]
