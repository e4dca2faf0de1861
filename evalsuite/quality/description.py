"""Descriptions of what the quality gates found."""

from collections.abc import Iterator, Sequence

from evalsuite.model.wording import counted, listed
from evalsuite.quality.results import WORST_FIRST, Gate, GatesWritten, Headline, Quality, QualityHistory, Tail, worst
from evalsuite.render.document import Check, Diff, Document, Grid, Tone, View, describe, percent

_TONES: dict[str, Tone] = {"pass": "good", "fail": "bad", "inconclusive": "unsure"}
_COUNTS = ("copies", "facts", "lost_classes")
_CSV = ("gate", "class", "aspect", "value", "threshold", "status", "count", "total", "low", "high", "p_value", "causes")
_MARKS = {"fail": "!", "inconclusive": "?"}


def shown_value(gate: Gate | Headline) -> str:
    """A gate's measured value, as a table shows it."""
    return "-" if gate.value is None else f"{gate.value:,.0f}" if gate.gate in _COUNTS else f"{gate.value:.3f}"


def shown_limit(gate: Gate | Headline) -> str:
    """A gate's limit, as a table shows it."""
    if gate.threshold is None:
        return "off"
    if gate.gate in _COUNTS or (gate.gate == "partial_copies" and not gate.threshold):
        return f"<= {gate.threshold:g}" if gate.threshold or gate.gate == "facts" else "<= chance"
    return f"{'>' if gate.better == 'higher' else '<'} {gate.threshold:g}"


def _status(gate: Gate | Headline) -> str:
    return (
        "for information"
        if gate.status == "skipped" and gate.value is not None
        else gate.status.replace("fail", "FAIL")
    )


def _names(gates: Sequence[Gate], status: str) -> list[str]:
    return list(dict.fromkeys(gate.gate for gate in gates if gate.status == status and not gate.advisory))


@describe.register
def _quality(result: Quality, view: View) -> Document:
    document = Document(_headline(result), _TONES[result.verdict], records=result.gates, columns=_CSV)
    document.checks = [
        Check(_title(gate), gate.status, " ".join([_measured(gate), *_explained(gate, view)])) for gate in result.gates
    ]
    three = result.fidelity, result.diversity, result.privacy
    rows = [[one.gate for one in three], [f"{shown_value(one)} (needs {shown_limit(one)})" for one in three]]
    document.parts.append(Grid(("fidelity", "diversity", "privacy"), [*rows, list(map(_status, three))], "lll"))
    overall = [
        gate for gate in result.gates if not gate.class_ and (gate.status != "skipped" or gate.value is not None)
    ]
    if overall:
        rows = [[gate.gate, shown_value(gate), shown_limit(gate), _status(gate), _rate(gate)] for gate in overall]
        document.parts.append(Grid(("gate", "value", "needs", "status", "rows [95% interval]"), rows, "lrlll"))
    if result.by_class:
        _by_class(document, result.gates, view)
    _causes(document, result, view)
    document.say(*_skipped(result), *_inputs(result, view), _thresholds(result))
    document.say(*_next_steps(result))
    return document


def _headline(result: Quality) -> str:
    rows = counted(result.synthetic.rows, "generated case" if result.by_class else "synthetic row")
    names, skipped = _names(result.gates, result.verdict), _names(result.gates, "skipped")
    if result.verdict == "pass":
        text = f"PASS  {rows} pass {counted(len(names), 'gate')}" + (f" ({len(skipped)} skipped)" if skipped else "")
    elif result.verdict == "fail":
        text = f"FAIL  {rows} fail {listed(names, 3 if len(names) == 3 else 2)}"
    else:
        text = f"INCONCLUSIVE  {rows}" + (f": no verdict on {listed(names, 2)}" if names else "")
    return f"{text}, by loosened thresholds" if result.thresholds.loosened else text


def _title(gate: Gate) -> str:
    return f"{gate.gate} in {gate.class_}" if gate.class_ else gate.gate


def _measured(gate: Gate) -> str:
    return "" if gate.value is None else f"{shown_value(gate)} (needs {shown_limit(gate)})"


def _rate(gate: Gate) -> str:
    return (
        f"{gate.count:,}: {percent(gate.count / gate.total, gate.interval)}"
        if gate.count is not None and gate.total
        else ""
    )


def _explained(gate: Gate, view: View) -> list[str]:
    causes = [] if gate.status == "inconclusive" else gate.causes  # those are its doubt
    lines = [*view.first(causes), *view.rest(causes), *(gate.wording if view.with_text else ())]
    if gate.rows and gate.status != "pass":
        at_fault: Sequence[object] = gate.cases or gate.rows
        most = view.limit // 2 + 1 if view.limit else len(at_fault)
        lines.append(f"{'Cases' if gate.cases else 'Rows'}: {listed(at_fault, most)}")
    return lines


def _by_class(document: Document, gates: Sequence[Gate], view: View) -> None:
    classes: dict[str, dict[str, Gate]] = {}
    for gate in (gate for gate in gates if gate.class_):
        classes.setdefault(gate.class_ or "", {})[gate.gate] = gate
    rows, shown = [], ("facts", "duplicates", "diversity", "copies", "coverage", "discriminator")
    for name, own in sorted(
        classes.items(), key=lambda item: WORST_FIRST.index(worst(g.status for g in item[1].values()))
    ):
        sizes = own["copies"].detail
        values = [
            (shown_value(gate) if gate.gate in _COUNTS or gate.value is None else f"{gate.value:.2f}")
            + _MARKS.get(gate.status, "")
            for gate in map(own.__getitem__, shown)
        ]
        rows.append([name, f"{sizes.get('generated', 0):,}/{sizes.get('sampled', 0):,}", *values])
    document.parts.append(
        Grid(("class", "gen/real", "facts", "dupl", "divers", "copies", "cover", "AUC"), view.first(rows), "~rllllll")
    )
    document.say(*view.rest(rows, "class"))
    limits = ", ".join(f"{name} {shown_limit(own[name])}" for name in shown[:4])
    document.say(f"! fails, ? is inconclusive. A class needs {limits}. Coverage and AUC are for information.")


def _causes(document: Document, result: Quality, view: View) -> None:
    failed = [gate for gate in result.gates if gate.status == "fail"]
    unsure = [gate for gate in result.gates if gate.status == "inconclusive" and _explained(gate, view)]
    for gate in (*view.first(failed), *view.first(unsure)):
        title = f"{gate.status.upper()}  {_title(gate)} {_measured(gate)}"
        document.parts.append(Diff(title, [], _explained(gate, view)))
    document.say(*view.rest(failed, "failure"))
    # The openings explain a text that gives itself away, even where its diversity passes.
    others = [gate for gate in result.gates if gate not in failed + unsure and not gate.class_]
    if view.with_text:
        document.say(*(words for gate in others for words in gate.wording if gate.gate != "coverage"))


def _skipped(result: Quality) -> Iterator[str]:
    reasons: dict[str, str] = {}
    ran = {gate.gate for gate in result.gates if gate.status != "skipped" or gate.advisory}
    for gate in result.gates:
        if gate.gate not in ran:
            reason = "".join(gate.causes[:1]).rstrip(".")
            reasons[gate.gate] = f"{gate.gate} ({reason[:1].lower()}{reason[1:]})"
    if reasons:
        yield f"Skipped: {', '.join(reasons.values())}."


def _inputs(result: Quality, view: View) -> Iterator[str]:
    if result.train and result.holdout:
        yield f"Set against {result.train.rows:,} train and {result.holdout.rows:,} holdout rows."
        for kind in ("number", "date", "category", "text", "id"):
            if names := [column.name for column in result.columns if column.kind == kind]:
                title = "Id (checked for copies only)" if kind == "id" else kind.capitalize()
                yield f"{title}: {listed(names, view.limit or len(names))}"
    elif result.train:
        yield f"Set against {counted(result.train.rows, 'real case')}."


def _thresholds(result: Quality) -> str:
    source = result.thresholds
    where = f"committed in {source.commit[:12]}" if source.commit else "which is UNCOMMITTED"
    text = (
        f"Thresholds: {source.file} (digest {source.digest}), {where}." if source.file else "Thresholds: the defaults."
    )
    if source.loosened:
        text += f" They were LOOSENED after a result for this data was saved: {listed(source.loosened)}."
    return text


def _next_steps(result: Quality) -> Iterator[str]:
    if result.review_sheets and not result.dry_run:
        yield f'Fill in "accept" with yes or no in {listed(result.review_sheets)}, then pass each with --reviewed.'
    if result.saved and not result.dry_run:
        yield "Saved. `evalsuite quality --history` shows whether rare classes vanish across generations."
    if result.verdict == "pass":
        if not result.review_sheets and "human_accept" in _names(result.gates, "skipped"):
            yield "No person has read these rows yet: --review-sheet FILE draws some."
    elif result.verdict == "fail" and result.by_class:
        yield "Mend what fails with `evalsuite edit` or `evalsuite remove`."
    elif result.verdict == "fail":
        yield "Mend the generator and check a new batch. If a column's kind is wrong, set it with --kind COLUMN=KIND."


@describe.register
def _history(result: QualityHistory, view: View) -> Document:
    saved = counted(len(result.generations), "saved result")
    headline = {
        "pass": f"OK  no collapse in the latest generation, of {saved}",
        "fail": f"FLAGGED  {sum(bool(one.flags) for one in result.generations):,} of {saved}, the latest included",
        "inconclusive": f"INCONCLUSIVE  a collapse cannot be ruled out, in {saved}",
    }
    document = Document(headline[result.verdict], _TONES[result.verdict])
    document.records = (one.model_dump(mode="json") | one.tail.model_dump() for one in result.generations)
    document.columns = ("id", "at", "name", "generation", "synthetic_fraction", "verdict", *Tail.model_fields, "flags")
    if not result.generations:
        return document
    shown = view.first(result.generations[::-1])[::-1]
    rows = [
        [
            _or_dash(one.generation, ""),
            _or_dash(None if one.synthetic_fraction is None else 1 - one.synthetic_fraction, ".0%"),
            one.verdict,
            f"{one.tail.rarest_share:.1%} ({one.tail.rarest_count:,}) {one.tail.rarest_class}"
            if one.tail.column
            else "-",
            _or_dash(one.tail.entropy, ".2f"),
            _or_dash(one.tail.coverage, ".2f"),
            str(len(one.tail.lost_classes)),
        ]
        for one in shown
    ]
    details = [" ".join([f"{one.at:%Y-%m-%d}, {one.name}.", *one.flags]) for one in shown]
    document.parts.append(
        Grid(("gen", "real", "verdict", "rarest class", "entropy", "coverage", "lost"), rows, "rrl~rrr", details)
    )
    document.say(*view.rest(result.generations))
    if result.verdict == "fail":
        document.say("Mix more real data in, and generate the next batch from real rows, not from generated ones.")
    return document


def _or_dash(number: float | None, format: str) -> str:
    return "-" if number is None else f"{number:{format}}"


@describe.register
def _written(result: GatesWritten, view: View) -> Document:
    kinds = f", with the kinds of {counted(len(result.columns), 'column')}" if result.columns else ""
    document = Document(f"Wrote {result.path}{kinds}", records=result.columns, columns=("name", "kind"))
    document.say("Set your rules and thresholds in it, and commit it before you check a batch.")
    return document
