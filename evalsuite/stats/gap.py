"""The difference between two pass rates, split into four terms by class."""

from typing import NamedTuple

import numpy as np

from evalsuite.model.run import Array

_DRAWS = 4000


class Half(NamedTuple):
    """By class. A class that the half lacks has no cases and any rate."""

    cases: Array
    rates: Array
    design_effect: float = 1.0


def parts(generated: Half, real: Half) -> Array:
    """Each class's part in generated_only, real_only, mix and difficulty. Classes are the last axis."""
    shared = (generated.cases > 0) & (real.cases > 0)

    def shares(cases: Array) -> Array:
        return cases / cases.sum(axis=-1, keepdims=True)  # type: ignore[no-any-return]

    w_s, w_r = shares(generated.cases * shared), shares(real.cases * shared)
    s_shared, r_shared = ((w * half.rates).sum(axis=-1, keepdims=True) for w, half in ((w_s, generated), (w_r, real)))
    return np.array(
        [
            shares(generated.cases) * ~shared * (generated.rates - s_shared),
            shares(real.cases) * ~shared * (r_shared - real.rates),
            # Centring leaves the sum alone, and blames a class only as far as it is easier or harder than most.
            (w_s - w_r) * (generated.rates + real.rates - s_shared - r_shared) / 2,
            (w_s + w_r) * (generated.rates - real.rates) / 2,
        ]
    )


def standard_errors(generated: Half, real: Half) -> Array:
    """Of the four terms, then their sum, by a seeded simulation. The generated mix is a design, so it stays fixed."""
    random = np.random.default_rng(0)

    def rates(half: Half) -> Array:
        effective = np.maximum(half.cases / half.design_effect, 1)
        # Half a case each way, or a class of three that all pass would seem certain.
        smoothed = (half.rates * effective + 0.5) / (effective + 1)
        return random.normal(half.rates, np.sqrt(smoothed * (1 - smoothed) / effective), (_DRAWS, len(half.cases)))

    mix = random.gamma(real.cases / real.design_effect, size=(_DRAWS, len(real.cases)))
    mix = np.maximum(mix, 1e-12) * (real.cases > 0)
    terms = parts(Half(generated.cases, rates(generated)), Half(mix, rates(real))).sum(axis=-1)
    return np.append(terms.std(axis=1), terms.sum(axis=0).std())
