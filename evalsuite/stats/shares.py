"""Whether a slice's share of the real cases has fallen."""

from evalsuite.model.decisions import Share


def share_fell(earlier: Share, recent: Share, to: float, p: float) -> bool:
    """Down to the fraction `to` or less, by more than chance (Fisher's exact test, one-sided)."""
    if not (earlier.count and recent.total) or recent.count * earlier.total > to * earlier.count * recent.total:
        return False
    from scipy.stats import fisher_exact  # slow to import, and most audits never get here

    table = [[recent.count, recent.total - recent.count], [earlier.count, earlier.total - earlier.count]]
    return bool(fisher_exact(table, alternative="less").pvalue <= p)
