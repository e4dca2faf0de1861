"""Every field whose text may be posted, and why. A field that is not here is withheld.

No case's text is here, not even a generated one's: it can copy a question that the suite no longer has, or never had.
Figures, dates and Literal types need no entry. Models go by name, so that this imports none of them.
"""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import Any

from evalsuite.render.sharing.sentences import WITHHELD
from evalsuite.text.ids import names_a_page, public_id


class Kind(Enum):
    NAME = auto()  # of a class, run, column, file or colleague, which sentences may quote too
    ID = auto()  # of a case or test. One that reads like text gets a stand-in
    SENTENCE = auto()  # evalsuite's, which may name cases and quote cells
    DOCS = auto()  # what the docs once said. A stored quote vouches for that only if it was looked up
    OWN = auto()  # wholly evalsuite's, today's docs' or the team's settings'
    SETTINGS = auto()  # the same, for all that an object holds
    PRIVATE = auto()


# For a field that is safe only at times: from its model and its value, its kind and what to keep of it.
Rule = Kind | Callable[[Any, Any], tuple[Kind, Any]]

_SMALL_FIGURE = re.compile(r'"([$€£]?\d{1,3}(?:\.\d\d?)?%?(?: [a-zA-Z]{1,8})?)"')
_BINS = ("number", "date", "text")  # a text's bins are of its length
_LABELLING_FIELDS = ("class", "origin", "date", "adjudicated", "targeted", "corpus_commit", "generation")
_PLAIN_CAUSES = ("its text is nowhere in the docs", "a path with no quote needs --commit")


def _of(**by_kind: str) -> dict[str, Rule]:
    return {field: Kind[kind.upper()] for kind, fields in by_kind.items() for field in fields.split()}


def _instead(value: object) -> Rule:
    return lambda owner, held: (Kind.OWN, value)


def _page(owner: Any, path: str | None) -> tuple[Kind, Any]:
    return Kind.NAME if names_a_page(path) else Kind.ID, path


def _if_found(kind: Kind, otherwise: Rule) -> Rule:
    """The docs' own text, unless the quote was never found in them."""

    def rule(finding: Any, value: Any) -> tuple[Kind, Any]:
        if finding.status != "unanchored":
            return kind, value
        return (otherwise, value) if isinstance(otherwise, Kind) else otherwise(finding, value)

    return rule


def _evidence(flaw: Any, evidence: str) -> tuple[Kind, Any]:
    if flaw.kind in ("leak", "duplicate", "contradicts_decision"):
        return Kind.SENTENCE, evidence
    if flaw.private or flaw.kind not in ("contradicts_fact", "ungrounded", "dropped_condition"):
        return Kind.OWN, ""
    return Kind.SENTENCE, _SMALL_FIGURE.sub(r"\1", evidence)


def _against(flaw: Any, against: str) -> tuple[Kind, Any]:
    """A fact is the team's. A source may be a quote that was never found in the docs."""
    if flaw.kind == "contradicts_fact":
        return Kind.OWN, against
    if flaw.kind == "contradicts_decision":
        return Kind.OWN, "see `evalsuite log`"
    # Findings are grouped by this text, and those about different places must stay apart.
    place = flaw.place if names_a_page(flaw.place) else public_id(flaw.place or "")
    return Kind.OWN, f"see {place}" if place else WITHHELD


def _place(flaw: Any, place: str | None) -> tuple[Kind, Any]:
    return (Kind.NAME, place) if flaw.kind in ("contradicts_fact", "contradicts_decision") else _page(flaw, place)


def _changed_fields(change: Any, fields: dict[str, Any]) -> tuple[Kind, Any]:
    def kept(field: str, value: Any) -> Any:
        if value is None or field in _LABELLING_FIELDS:
            return value
        return list(map(place, value)) if field == "sources" else WITHHELD

    def place(source: dict[str, Any]) -> dict[str, Any]:
        line = {"start_line": source["start_line"]} if "start_line" in source else {}
        return {"path": source["path"] if names_a_page(source.get("path")) else WITHHELD} | line

    return Kind.SETTINGS, {field: kept(field, value) for field, value in fields.items()}


def _labels(distribution: Any, labels: list[str]) -> tuple[Kind, Any]:
    return Kind.OWN, labels if distribution.kind in _BINS else [f"value {n + 1}" for n in range(len(labels))]


def _counts(gate: Any, detail: dict[str, Any]) -> tuple[Kind, Any]:
    return Kind.OWN, {side: detail[side] for side in ("generated", "sampled") if isinstance(detail.get(side), int)}


def _rows(result: Any, rows: list[dict[str, Any]]) -> tuple[Kind, Any]:
    return Kind.SETTINGS, [{} for _ in rows] if result.private else rows


SAFE: dict[str, dict[str, Rule]] = {
    # What many results share
    "Result": _of(sentence="notes"),
    "Written": _of(name="files"),
    "Doubt": _of(own="kind", sentence="cause remedy"),
    # Cases and decisions
    "Case": _of(id="id parent", own="corpus_commit hashes"),
    "CaseList": _of(id="retired") | {"private": lambda result, _: (Kind.ID, [case.id for case in result.cases])},
    "Initialised": _of(name="path corpus"),
    "Imported": _of(id="removed missing", name="left_out_columns"),
    "KeptFields": _of(id="id", own="fields"),
    "MissingSource": _of(id="id", name="place")
    | {"cause": lambda _, cause: (Kind.OWN, cause if cause in _PLAIN_CAUSES else "it is not in the docs")},
    "Revised": _of(own="action", id="unchanged real"),
    "CaseChange": _of(id="id") | {"before": _changed_fields, "after": _changed_fields},
    "Removed": _of(id="cases"),
    "Reconciled": _of(id="settled unsettled erased"),
    "Restored": _of(id="cases"),
    "Record": _of(own="id action", name="by", id="cases"),
    "Retirement": _of(sentence="overruled", id="stale_in_slice"),
    "Resurrection": _of(own="retirements", id="stale"),
    "Slice": _of(name="classes", id="tags"),
    "Labelling": _of(name="draw", id="skipped left_out"),
    "Label": _of(id="id", name="by"),
    "Acceptance": _of(name="series run"),
    "ReleaseAcceptance": _of(name="baseline candidate", sentence="doubts"),
    "Renaming": _of(name="was"),
    "Renamed": _of(name="was"),
    "Rows": _of(name="columns") | {"rows": _rows},
    # Coverage
    "Audit": _of(own="quarters labelled_by_month", name="owner"),
    "ClassAudit": _of(own="reason fidelity"),
    # Expectations
    "Staleness": _of(name="against since", id="in_doubt"),
    "Checked": _of(id="in_doubt"),
    "Finding": _of(own="new", name="new_path")
    | {
        "path": _if_found(Kind.OWN, _page),
        "old": _if_found(Kind.DOCS, _instead(None)),
        "detail": _if_found(Kind.OWN, Kind.SENTENCE),
    },
    "Edit": _of(id="cases") | {"in_expected": _if_found(Kind.DOCS, _instead([]))},
    "StaleCase": _of(id="id", own="origin") | {"private": _instead(True)},
    "Flaw": _of(id="id", own="origin") | {"evidence": _evidence, "against": _against, "place": _place},
    # Runs and releases
    "RunHeader": _of(name="name series model judge", own="corpus_commit"),
    "Score": _of(name="run", id="retry", own="left_out"),
    "Comparison": _of(
        name="baseline_run candidate_run unseen_critical",
        sentence="caveats",
        id="retry retry_baseline changed_cases",
        own="left_out",
    ),
    "Flip": _of(id="id"),
    "Gap": _of(name="run", sentence="reasons warnings", own="left_out"),
    "Power": _of(name="flip_runs"),
    "Screening": _of(name="run series", id="retry"),
    "Failing": _of(id="id"),
    "Onset": _of(name="run after"),
    "Flakiness": _of(name="runs"),
    "UnsteadyCase": _of(id="id", own="origin history"),
    "Pruned": _of(own="kept"),
    # Growing the suite
    "Sampled": _of(name="draw aimed_at classes", id="ids", own="left_out"),
    "Merged": _of(name="third_look_sheet"),
    "Agreement": _of(name="column people"),
    "DrawState": _of(name="draw"),
    "Waiting": _of(id="id"),
    "PerturbedKind": _of(name="kind", own="skipped") | {"example": _instead(None)},
    "PerturbationCost": _of(name="run not_run", sentence="reasons", id="retry changed_cases"),
    "KindCost": _of(name="kind", id="broken"),
    "Candidate": _of(id="ids", name="classes"),
    "Suggestion": _of(id="id"),
    # Quality
    "Quality": _of(name="review_sheets"),
    "Gate": _of(own="gate", sentence="causes remedy", id="cases") | {"detail": _counts, "wording": _instead([])},
    "Headline": _of(own="gate"),
    "Column": _of(name="name"),
    "Distribution": _of(name="column") | {"labels": _labels},
    "Associations": _of(name="columns"),
    "Dataset": _of(name="name", own="digest"),
    "Thresholds": _of(name="file", own="digest commit loosened"),
    "Tail": _of(name="column"),
    "Generation": _of(own="id", name="name", sentence="flags"),
    "GatesWritten": _of(name="path"),
    # The report
    "Contents": _of(name="title", settings="settings classes", sentence="no_docs"),
    "ReleaseContents": _of(own="choice", name="series") | {"flipped": _instead({})},
    "PastScore": _of(name="run judge"),
    "SliceShares": _of(own="by_month failure", name="slice"),
    "Reported": _of(name="path series baseline candidate", own="choice"),
    "Status": _of(own="title figure", sentence="detail"),
}


def declared(model: type, field: str) -> Rule | None:
    """What the model, or one that it extends, says of a field. A class's name is safe in any."""
    rules = (SAFE.get(base.__name__, {}).get(field) for base in model.__mro__)
    return Kind.NAME if field == "class_" else next(filter(None, rules), None)


def names_in(model: Any) -> Iterable[str]:
    """Names that no field holds by itself: those of a quality result's rules."""
    limits = model.limits if type(model).__name__ == "Thresholds" else ()
    return (name.removeprefix("rules.") for name in limits if name.startswith("rules."))
