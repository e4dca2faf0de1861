"""Descriptions of the audit, retirement and resurrection."""

from collections import Counter
from shlex import join

from evalsuite.lifecycle.audit.results import ALARMING, Audit, ClassAudit, Resurrected, Retired
from evalsuite.model.wording import counted, listed
from evalsuite.render.document import Check, Document, Grid, View, describe


@describe.register
def _audit(result: Audit, view: View) -> Document:
    rows = result.classes
    actions = Counter(row.action for row in rows)
    retiring = sum(row.active for row in rows if row.action == "retire")
    findings = [
        (actions["resurrect"], "to resurrect"),
        (sum(row.only_cover for row in rows), "covered by generated cases alone"),
        (actions["uncovered"], "uncovered"),
        (actions["retire"], f"ready to retire ({counted(retiring, 'case')})"),
    ]
    summary = ", ".join(f"{number:,} {what}" for number, what in findings if number)
    summary = summary or ("nothing to do" if rows else "there are no cases yet")
    document = Document(
        f"Audit of {counted(len(rows), 'class')} on {result.date}: {summary}",
        tone="bad" if any(actions[action] for action in ALARMING) else "plain",
        records=rows,
        columns=[field.alias or name for name, field in ClassAudit.model_fields.items()],
        checks=[_check(row, result.checked) for row in rows],
    )
    if not rows:
        if not result.doubts:
            document.say("The suite has no cases yet. Next: `evalsuite import FILE --origin generated`")
        return document
    widths = [max(len(f"{row.trend[n]:,}") for row in rows) for n in range(len(result.quarters))]
    cells = [
        [
            row.class_,
            f"{row.generated:,}",
            f"{row.real:,}",
            " ".join(f"{count:{width},}" for count, width in zip(row.trend, widths, strict=True)),
            row.action.replace("_", " "),
        ]
        for row in rows
    ]
    header = ("class", "generated", "real", "real by quarter", "advice")
    document.parts.append(Grid(header, cells, "lrrrl", [reason_for(row) for row in rows]))
    document.say(
        f"Real cases count for {result.window_days} days, once a person has settled their answer. "
        f"Quarters: {result.quarters[0]} to {result.quarters[-1]}.",
        *_footer(result),
    )
    if (unused := result.pages_without_cases) is not None:
        document.say(
            f"No case rests on {len(unused):,} of {counted(result.pages or 0, 'page')}{':' if unused else '.'}",
            *view.first(unused),
            *view.rest(unused, "page"),
        )
    document.say(
        *(
            f"Next: `evalsuite {action} {join(row.class_ for row in rows if row.action == action)} --reason TEXT`"
            for action in ("resurrect", "retire")
            if actions[action]
        ),
        _while_small(result),
    )
    return document


def _while_small(result: Audit) -> str:
    """A suite with few real cases has nothing to retire, and its team should not take that for a fault."""
    if any(row.real >= result.retire_at or row.active < row.generated for row in result.classes):
        return ""
    return (
        f"No class has {result.retire_at:,} real cases yet, so keep the generated ones. That does not hold up a "
        "release, which is decided on all real cases together. Next: `evalsuite power` says how large a drop those can "
        "show, and `evalsuite label sample TRAFFIC` draws more."
    )


def _check(row: ClassAudit, gating: bool) -> Check:
    """Without --check nothing fails, but an alarming class is still no pass."""
    message = f"{row.action.replace('_', ' ').capitalize()}. {reason_for(row)}"
    if row.action in ALARMING:
        return Check(f"class {row.class_}", "fail" if gating else "skipped", message)
    return Check(f"class {row.class_}", "pass", message)


def reason_for(row: ClassAudit) -> str:
    """The reason for a class's advice, with what else a reader should know of the class."""
    remarks = [
        (row.fidelity == "low", "Low fidelity: its generated cases are unlike real ones."),
        (not row.sampleable and "sampleable" not in row.reason, "Traffic can never cover it."),
        (row.critical, "Critical."),
        (0 < row.active < row.generated, f"{row.generated - row.active:,} of the generated are retired."),
        (row.stale, f"{row.stale:,} stale." if row.stale else ""),
        (row.unadjudicated, f"{row.unadjudicated:,} more await adjudication."),
    ]
    return " ".join([row.reason, *(remark for applies, remark in remarks if applies)])


def _footer(result: Audit) -> list[str]:
    saved = f"Last saved audit: {result.last_saved}." if result.last_saved else "No audit was saved yet (--save)."
    due = f"One is OVERDUE since {result.due}." if result.overdue else f"The next is due by {result.due}."
    months = list(result.labelled_by_month.items())
    first = next((number for number, (_, count) in enumerate(months) if count), len(months))
    counts = "; ".join(f"{count:,}" for _, count in months[first:])
    labelled = f", {months[first][0]} to {months[-1][0]}: {counts}" if counts else ": none in the last year"
    pace = {
        "stopped": f"Labelling has stopped: the newest real case is from {result.newest_real}.",
        "slowed": "Labelling has slowed, which lowers every real count. Shares are not affected.",
    }
    shares = [
        f"{share.watched:,} of {counted(share.cases, f'{kind} case')} ({share.watched * 100 // share.cases}%)"
        for kind, share in (("real", result.watched_real), ("generated", result.watched_generated))
        if share.cases
    ]
    return [
        f"Watched for changes to the docs: {' and '.join(shares)}." if shares else "",
        f"Owner: {result.owner or 'nobody (set one in evalsuite.yaml)'}. {saved} {due}",
        f"Real cases asked in each month{labelled}.",
        pace.get(result.labelling, ""),
    ]


@describe.register
def _retired(result: Retired, view: View) -> Document:
    records = result.retirements
    total = sum(len(record.cases) for record in records)
    document = Document(f"Retired {counted(total, 'generated case')} in {counted(len(records), 'class')}")
    document.records, document.columns = records, ("id", "class", "replaced_by", "slice_size", "forced", "cases")
    details = [
        (f"Forced, although {'; '.join(record.overruled)}. " if record.forced else "")
        + (
            f"Its replacement holds {counted(len(record.stale_in_slice), 'stale case')}. Review "
            f"before you rely on it: {listed(record.stale_in_slice, 5)}."
            if record.stale_in_slice
            else ""
        )
        for record in records
    ]
    rows = [[r.class_, f"{len(r.cases):,}", str(r.replaced_by), f"{r.slice_size:,}"] for r in records]
    document.parts.append(Grid(("class", "retired", "replaced by", "real cases"), rows, "lrlr", details))
    document.say("They leave `evalsuite export` and stay on disk. Export again, so that your harness drops them.")
    return document


@describe.register
def _resurrected(result: Resurrected, view: View) -> Document:
    records = result.resurrections
    total = sum(len(record.cases) for record in records)
    document = Document(f"Resurrected {counted(total, 'generated case')} in {listed(r.class_ for r in records)}")
    document.records, document.columns = records, ("id", "class", "slice_then", "slice_now", "stale", "cases")
    rows = [
        [history.class_, when, f"{size:,}", f"{share}" if share.total else "no real cases since"]
        for history in result.slices
        for when, size, share in (
            (f"at retirement, {history.retired_on}", history.size_then, history.share_then),
            ("now", history.size_now, history.share_now),
        )
    ]
    document.parts.append(Grid(("class", "its replacement", "cases", "share of real cases"), rows, "llrr"))
    stale = [case_id for record in records for case_id in record.stale]
    document.say(
        "The share now is among recent real cases only.",
        f"{len(stale):,} of the returning cases went stale: {listed(stale, view.limit or len(stale))}. "
        "Review them with `evalsuite stale`."
        if stale
        else "",
        "Export again, so that your harness runs them.",
    )
    return document
