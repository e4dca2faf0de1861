"""Runs the jobs whose results a report shows, on one reading of the suite and of the docs."""

import json
from collections.abc import Callable, Sized

from pydantic import ValidationError

from evalsuite.catalog.catalog import Catalog
from evalsuite.corpus.findings import StaleIds
from evalsuite.corpus.tracker import SourceTracker
from evalsuite.formats.tables.memory import Input
from evalsuite.formats.tables.reader import File
from evalsuite.lifecycle.audit.audit import audit
from evalsuite.lifecycle.audit.slice_history import slice_histories
from evalsuite.lifecycle.expectations.check.check import check
from evalsuite.lifecycle.expectations.check.description import by_evidence
from evalsuite.lifecycle.expectations.stale.results import Staleness
from evalsuite.lifecycle.expectations.stale.stale import find_stale
from evalsuite.model.decisions import Release
from evalsuite.model.errors import BadInput, EvalsuiteError, field_problems
from evalsuite.model.facts import Fact
from evalsuite.model.settings import ReleaseSettings
from evalsuite.quality.results import Quality
from evalsuite.quality.saved import saved_results
from evalsuite.release.compare.decision import compare
from evalsuite.release.compare.score import score
from evalsuite.release.gap.gap import gap
from evalsuite.release.runs.population import Scope
from evalsuite.report.choice import Chosen
from evalsuite.report.generated_changes import generated_changes
from evalsuite.report.results import Contents, ReleaseContents
from evalsuite.report.score_history import score_history


def gather(
    docs: Callable[[], SourceTracker],
    facts: dict[str, Fact],
    scope: Scope,
    settings: ReleaseSettings,
    chosen: Chosen,
    quality: Quality | None,
    title: str,
) -> Contents:
    """Run every job whose result the report shows."""
    catalog = scope.catalog
    assert catalog is not None
    active = catalog.active
    tracker, staleness, no_docs = _against_the_docs(docs, catalog)
    if staleness:
        stale = StaleIds(ids=staleness.ids_to_review)
    elif any(entry.has_sources for entry in active):
        stale = StaleIds(checked=False, notes=[f"Staleness was not checked. {no_docs}"])
    else:
        stale = StaleIds()
    saved = None if quality else next(reversed(saved_results(catalog.history)), None)
    checked = check(catalog, active, facts, tracker)
    places = {id(flaw): place for place, flaw in enumerate(checked.findings)}
    return Contents(
        title=title,
        settings=catalog.settings,
        classes=catalog.classes,
        release=_release(catalog, scope, settings, chosen, stale),
        audit=audit(catalog, stale, check=True),
        slices=slice_histories(catalog),
        decisions=catalog.history.decisions,
        staleness=staleness,
        no_docs=no_docs,
        checked=checked,
        finding_groups=[[places[id(flaw)] for flaw in group] for group in by_evidence(checked.findings)],
        gap=gap(chosen.candidate, scope, catalog.settings)
        if chosen.candidate and chosen.candidate.metric.kind != "ratio"
        else None,
        quality=saved.result if saved else quality,
        quality_saved=saved.decision.at.date() if saved else None,
    )


def _against_the_docs(
    docs: Callable[[], SourceTracker], catalog: Catalog
) -> tuple[SourceTracker | None, Staleness | None, str | None]:
    """Or why they are not to be had. The rest of the report does without them."""
    try:
        tracker = docs()
        return tracker, find_stale(catalog, catalog.active, tracker), None
    except EvalsuiteError as error:
        return None, None, str(error)


def _release(
    catalog: Catalog, scope: Scope, settings: ReleaseSettings, chosen: Chosen, stale: StaleIds
) -> ReleaseContents:
    release = ReleaseContents(chosen.why, chosen.series, history_of=chosen.history_of)
    baseline, candidate = chosen.baseline, chosen.candidate
    if candidate:
        release.score = score(candidate, scope, settings)
        release.history = score_history(chosen.history, scope, settings)
    if baseline and candidate:
        release.comparison = compare(
            baseline,
            candidate,
            scope,
            settings,
            lambda entries: stale.model_copy(update={"ids": stale.ids & {entry.id for entry in entries}}),
        )
        release.generated = generated_changes(baseline, candidate, scope, settings)
        in_a_doubt = any(doubt.kind == "overruled_by_people" for doubt in release.comparison.doubts)
        if candidate.header and not in_a_doubt:
            named = candidate.header.series, candidate.header.name
            reviews = [one for one in catalog.history.of(Release) if one.reviewed and (one.series, one.run) == named]
            release.review = reviews[-1] if reviews else None
    return release


def read_quality(path: Input) -> Quality:
    """The result that `quality --json` wrote to a file."""
    file = File(path, lambda name: False)
    advice = f"{file.name} is not the output of `evalsuite quality --json`"
    if "gates" not in file.document:
        raise BadInput([f"{advice}."])
    try:
        quality = Quality.model_validate_json(json.dumps(file.document, allow_nan=False, default=str))
    except ValidationError as error:
        raise BadInput([f"{advice}: {problem}" for problem in field_problems(error)]) from None
    except ValueError:
        raise BadInput([f"{advice}: it holds NaN or Infinity."]) from None
    charts: list[tuple[Sized, ...]] = [(one.labels, one.real, one.synthetic) for one in quality.distributions]
    if pairs := quality.associations:
        charts.append((pairs.columns, pairs.real, pairs.synthetic, *pairs.real, *pairs.synthetic))
    if any(len(set(map(len, lists))) > 1 for lists in charts):
        raise BadInput([f"{advice}: the lists of one of its charts differ in length."])
    return quality
