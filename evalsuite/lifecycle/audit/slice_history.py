"""Each retirement's slice from month to month, beside what would bring its class back."""

from collections import Counter
from datetime import date

import numpy as np

from evalsuite.catalog.catalog import Catalog
from evalsuite.lifecycle.audit.coverage import Coverage, Standing, days_before
from evalsuite.lifecycle.audit.results import ShareRate, SliceShares
from evalsuite.model.decisions import Resurrection, Retirement, Share
from evalsuite.stats.rates import estimate


def slice_histories(catalog: Catalog) -> list[SliceShares]:
    """The retirements that stand, failing ones first, then those that were undone within the audit's window."""
    coverage = Coverage(catalog)
    drawn = Counter(entry.date[:7] for entry in coverage.real if not entry.targeted)
    names = sorted(coverage.generated_by_class)
    standing = [_shares(coverage, drawn, name, one, None) for name in names for one in coverage.standing(name)]
    retirements = {retirement.id: retirement for retirement in catalog.history.of(Retirement)}
    start = days_before(catalog.clock.today, coverage.settings.window_days)
    undone = [
        _shares(coverage, drawn, undoing.class_, Standing(ended, [], ended.replaced_by, True), undoing.at.date())
        for undoing in catalog.history.of(Resurrection)
        if undoing.at.date().isoformat() > start
        for ended in filter(None, map(retirements.get, undoing.retirements))
    ]
    return sorted(standing, key=lambda one: not one.failure) + undone


def _shares(
    coverage: Coverage, drawn: Counter[str], name: str, standing: Standing, resurrected_on: date | None
) -> SliceShares:
    retirement, settings, members = standing.retirement, coverage.settings, coverage.members(standing.slice)
    alpha = coverage.catalog.settings.release.alpha
    own = Counter(entry.date[:7] for entry in members if not entry.targeted)
    stored = _rate(retirement.slice_share, alpha)
    return SliceShares(
        class_=name,
        slice=str(standing.slice),
        retired_on=retirement.at.date(),
        resurrected_on=resurrected_on,
        stored=stored,
        recent=_rate(coverage.recent_share(members, retirement), alpha),
        by_month={month: _rate(Share(count=own[month], total=drawn[month]), alpha) for month in sorted(drawn)},
        trigger=stored.rate * settings.fell_to if stored.rate and standing.share_applies else None,
        size=len(members),
        floor=coverage.floor(retirement),
        failure=coverage.failure(standing),
    )


def _rate(share: Share, alpha: float) -> ShareRate:
    if not share.total:
        return ShareRate(count=0, cases=0, rate=None, interval=None)
    found = estimate(np.arange(share.total) < share.count, None, alpha)
    return ShareRate(count=share.count, cases=share.total, rate=found.rate, interval=found.interval)
