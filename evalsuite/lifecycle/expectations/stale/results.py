"""Results of checking cases against today's docs."""

from typing import Any, ClassVar

from pydantic import Field

from evalsuite.corpus.findings import Finding, HasStatus, Kind, Status, if_found
from evalsuite.model.base import ClassName, Model
from evalsuite.model.doubts import Doubt, GateResult
from evalsuite.model.sharing import Shared, Shown, instead, safe

NO_CASES = Doubt(
    kind="no_cases",
    cause="No active case is selected, so nothing was checked.",
    remedy="Widen the selection, or import cases.",
)


class DocsEdit(Finding):
    """One edit to the docs, and the cases that it hit."""

    cases: list[str]
    in_expected: list[str] = Field(description="Words that it removed, and that one of these cases expects.")

    shared: ClassVar[Shared] = safe(id="cases") | {"in_expected": if_found(Shown.DOCS, instead([]))}


class StaleCase(Model, HasStatus):
    id: str
    class_: ClassName
    origin: str
    status: Status
    kind: Kind | None
    input: Any = Field(exclude=True)
    expected: Any
    in_expected: list[str] = Field(description="Words of the expected answer that left its sources.")
    lost_support: bool = Field(False, description="With models: the new text no longer supports the answer.")
    findings: list[Finding]
    private: bool = Field(True, exclude=True, description="Whether its text is a real user's.")

    shared: ClassVar[Shared] = safe(id="id", own="origin") | {"private": instead(True)}


class Staleness(GateResult):
    against: str
    since: str | None
    changed_paragraphs: int
    total: int
    checked: int
    need_review: int
    by_quote_only: int = Field(description="Checked cases with a quote whose surrounding text could not be checked.")
    without_sources: int
    unlinked: int = Field(description="Of those, the cases whose answer no passage supports.")
    never_linked: int = Field(description="Of those, the cases whose answer the docs were never searched for.")
    pinned: int
    stale_before: int = Field(description="With `since`: cases left out, since they were as stale there.")
    cases: list[StaleCase]
    edits: list[DocsEdit]
    in_doubt: list[str] = Field(default_factory=list, description="The ids of the cases that the doubts are about.")

    shared: ClassVar[Shared] = safe(name="against since", id="in_doubt")

    @property
    def ids_to_review(self) -> frozenset[str]:
        """The ids of the cases that need review."""
        return frozenset(case.id for case in self.cases if case.needs_review)

    @property
    def failed(self) -> bool:
        return bool(self.need_review)
