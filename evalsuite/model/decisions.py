"""manifests/decisions/*.yaml: one record for each thing that a person decided."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import AwareDatetime, Field

from evalsuite.model.base import ClassName, Stored
from evalsuite.model.ids import names_a_page
from evalsuite.model.record import Record
from evalsuite.model.sharing import WITHHELD, Shared, Shown, safe

_LABELLING_FIELDS = ("class", "origin", "date", "adjudicated", "targeted", "corpus_commit", "generation")


def _changed_fields(change: Any, fields: dict[str, Any]) -> tuple[Shown, Any]:
    def kept(field: str, value: Any) -> Any:
        if value is None or field in _LABELLING_FIELDS:
            return value
        return list(map(place, value)) if field == "sources" else WITHHELD

    def place(source: dict[str, Any]) -> dict[str, Any]:
        line = {"start_line": source["start_line"]} if "start_line" in source else {}
        return {"path": source["path"] if names_a_page(source.get("path")) else WITHHELD} | line

    return Shown.SETTINGS, {field: kept(field, value) for field, value in fields.items()}


class Slice(Stored):
    """The real cases in any of these classes, or with any of these tags."""

    classes: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()

    shared: ClassVar[Shared] = safe(name="classes", id="tags")

    def __str__(self) -> str:
        return ", ".join([*self.classes, *(f"tag:{tag}" for tag in self.tags)])


class Share(Stored):
    """A slice's count among all real cases, targeted ones aside."""

    count: int = Field(ge=0)
    total: int = Field(ge=0)

    def __str__(self) -> str:
        return f"{self.count:,} of {self.total:,}"


class Retirement(Record):
    action: Literal["retire"] = "retire"
    class_: ClassName
    replaced_by: Slice
    slice_size: int = Field(ge=0)
    slice_share: Share
    forced: bool = False
    overruled: tuple[str, ...] = Field((), description="The objections that --force overruled.")
    stale_in_slice: tuple[str, ...] = ()
    cases: tuple[str, ...]

    shared: ClassVar[Shared] = safe(sentence="overruled", id="stale_in_slice")


class Resurrection(Record):
    action: Literal["resurrect"] = "resurrect"
    class_: ClassName
    retirements: tuple[str, ...] = Field(description="The ids of the retirements that it undoes for these cases.")
    slice_then: int
    slice_now: int
    stale: tuple[str, ...] = ()
    cases: tuple[str, ...]

    shared: ClassVar[Shared] = safe(own="retirements", id="stale")


class CaseChange(Stored):
    id: str
    fingerprint_before: str | None = None
    before: dict[str, Any] = Field(default_factory=dict)
    after: dict[str, Any] = Field(default_factory=dict)

    shared: ClassVar[Shared] = safe(id="id") | {"before": _changed_fields, "after": _changed_fields}


class Changing(Record):
    cases: tuple[str, ...]
    changes: tuple[CaseChange, ...]


class Revision(Changing):
    """Changed fields. Those of an `edit` or `confirm` are safe from later imports.

    An `update` is an import or a variant made anew, and `suggest` applied the classes that `discover` suggested.
    """

    action: Literal["edit", "confirm", "update", "suggest"]


class Reconciliation(Changing):
    """The files were brought in line with the decisions and settings. Each change is from a copy that was dropped."""

    action: Literal["reconcile"] = "reconcile"
    folded: int = Field(0, ge=0, description="Cases whose copies agreed, and became one line.")
    erased: int = Field(0, ge=0, description="Erased cases, and variants of them, that a merge had brought back.")
    hashed: int = Field(0, ge=0, description="Cases whose text was replaced by hashes, since store_text is false.")


class Label(Stored):
    """What one person said about one case."""

    id: str
    by: str
    class_: str | None = Field(None, alias="class")
    verdict: Literal["right", "wrong", "skip"] | None = Field(None, description="On the answer that was shown.")
    correction: str | None = Field(None, description="A hash of the answer that they gave instead.")
    seconds: float | None = Field(None, description="The time that they spent on it, where the sheet kept that.")
    third_look: bool = False

    shared: ClassVar[Shared] = safe(id="id", name="by")


class Labelling(Changing):
    """Rows of one draw that were adjudicated. No import changes their class, answer, adjudication or targeting."""

    action: Literal["label"] = "label"
    draw: str
    drawn: int = Field(ge=0)
    waiting: int = Field(ge=0, description="The rows of the draw that were still unsettled after this.")
    skipped: tuple[str, ...] = Field((), description="Rows that the labellers found unfit to be cases.")
    left_out: tuple[str, ...] = Field((), description="Rows that were settled, changed or removed in another way.")
    labels: tuple[Label, ...]

    shared: ClassVar[Shared] = safe(name="draw", id="skipped left_out")


class RemovedCase(Stored):
    file: str
    case: dict[str, Any]


class Removal(Record):
    action: Literal["remove"] = "remove"
    erased: bool = False
    cases: tuple[str, ...]
    removed: tuple[RemovedCase, ...] = ()
    copies: tuple[str, ...] = Field((), description="Cases that stay, with the same input as a real one that went.")
    classes: tuple[str, ...] = Field((), description="Those of erased cases, so that the audit still lists them.")

    shared: ClassVar[Shared] = safe(name="classes")


class Restoration(Record):
    action: Literal["restore"] = "restore"
    removals: tuple[str, ...] = Field(description="The ids of the removals that it undoes for these cases.")
    cases: tuple[str, ...]


class DismissedFinding(Stored):
    id: str
    kind: str
    state: str = Field(description="A hash of the case and its sources. The dismissal holds while that does.")


class Dismissal(Record):
    action: Literal["dismiss"] = "dismiss"
    cases: tuple[str, ...]
    findings: tuple[DismissedFinding, ...]


class AuditedClass(Stored):
    class_: ClassName
    generated: int
    real: int
    action: str


class SavedAudit(Record):
    action: Literal["audit"] = "audit"
    classes: tuple[AuditedClass, ...]


class SavedData(Stored):
    name: str

    shared: ClassVar[Shared] = safe(name="name")


class SavedVerdict(Stored):
    """What the log shows of a quality result. Its other fields are those of `quality --json`."""

    verdict: Literal["pass", "fail", "inconclusive"]
    synthetic: SavedData
    generation: int | None = None


class SavedQuality(Record):
    action: Literal["quality"] = "quality"
    result: SavedVerdict


class Acceptance(Record):
    """A drop that the screen found, taken as the new normal."""

    action: Literal["accept"] = "accept"
    class_: ClassName
    series: str
    run: str
    run_at: AwareDatetime = Field(description="The class's baselines restart at this time.")
    change: float | None = Field(None, description="The change that was accepted.")
    cases: tuple[str, ...] = Field(description="The cases that newly failed.")

    shared: ClassVar[Shared] = safe(name="series run")


class ReleaseAcceptance(Record):
    """The doubts about a critical class, accepted for one comparison of two runs."""

    action: Literal["accept_release"] = "accept_release"
    class_: ClassName
    baseline: str
    candidate: str
    results: str = Field(description="A hash of both runs' results. It holds for no other comparison.")
    doubts: tuple[str, ...] = Field(description="The causes of the doubts that were accepted.")
    cases: tuple[str, ...] = Field(description="The cases of the class that did worse.")

    shared: ClassVar[Shared] = safe(name="baseline candidate", sentence="doubts")


class Release(Record):
    """The verdict on a recorded run. One that may ship is taken to have shipped."""

    action: Literal["release"] = "release"
    verdict: Literal["regressed", "improved", "no_worse", "inconclusive"]
    baseline: str
    series: str
    run: str
    finding: str = Field(description="The figures behind the verdict, in a sentence.")
    reviewed: int = Field(0, description="The cases that people reviewed, where they decided.")

    shared: ClassVar[Shared] = safe(name="baseline series run", sentence="finding")

    @property
    def shipped(self) -> bool:
        return self.verdict in ("improved", "no_worse")


class Renaming(Record):
    """Classes that go by another name from now on. The old names stay as its aliases in classes.yaml."""

    action: Literal["rename", "merge"]
    class_: ClassName
    was: tuple[str, ...]
    cases: tuple[str, ...]

    shared: ClassVar[Shared] = safe(name="was")


Decision = Annotated[
    Retirement
    | Resurrection
    | Revision
    | Labelling
    | Removal
    | Restoration
    | Reconciliation
    | Dismissal
    | SavedAudit
    | Acceptance
    | ReleaseAcceptance
    | Release
    | Renaming
    | SavedQuality,
    Field(discriminator="action"),
]
