"""The difference between two pass rates, split into four terms by class."""

from typing import NamedTuple

import numpy as np

from evalsuite.model.run import Array

_DRAWS = 4000
_CELLS_AT_ONCE = 400_000  # draws times classes, which bounds the memory


class ClassRates(NamedTuple):
    """The generated cases or the real ones, by class. A class that they lack has no cases and any rate."""

    cases: Array
    rates: Array
    design_effect: float = 1.0


def parts(generated: ClassRates, real: ClassRates) -> Array:
    """Each class's part in generated_only, real_only, mix and difficulty. Classes are the last axis."""
    shared = (generated.cases > 0) & (real.cases > 0)

    def shares(cases: Array) -> Array:
        return cases / cases.sum(axis=-1, keepdims=True)  # type: ignore[no-any-return]

    w_s, w_r = shares(generated.cases * shared), shares(real.cases * shared)
    s_shared, r_shared = ((w * side.rates).sum(axis=-1, keepdims=True) for w, side in ((w_s, generated), (w_r, real)))
    return np.array(
        [
            shares(generated.cases) * ~shared * (generated.rates - s_shared),
            shares(real.cases) * ~shared * (r_shared - real.rates),
            # Centring leaves the sum alone, and blames a class only as far as it is easier or harder than most.
            (w_s - w_r) * (generated.rates + real.rates - s_shared - r_shared) / 2,
            (w_s + w_r) * (generated.rates - real.rates) / 2,
        ]
    )


def standard_errors(generated: ClassRates, real: ClassRates) -> Array:
    """Of the four terms, then their sum, by a seeded simulation. The generated mix is a design, so it stays fixed."""
    random = np.random.default_rng(0)

    def rates(side: ClassRates, draws: int) -> Array:
        effective = np.maximum(side.cases / side.design_effect, 1)
        # Half a case each way, or a class of three that all pass would seem certain.
        smoothed = (side.rates * effective + 0.5) / (effective + 1)
        return random.normal(side.rates, np.sqrt(smoothed * (1 - smoothed) / effective), (draws, len(side.cases)))

    def simulated(draws: int) -> Array:
        mix = random.gamma(real.cases / real.design_effect, size=(draws, len(real.cases)))
        mix = np.maximum(mix, 1e-12) * (real.cases > 0)
        drawn = ClassRates(generated.cases, rates(generated, draws)), ClassRates(mix, rates(real, draws))
        return np.asarray(parts(*drawn).sum(axis=-1))

    at_once = max(1, _CELLS_AT_ONCE // len(real.cases))
    terms = np.hstack([simulated(min(at_once, _DRAWS - done)) for done in range(0, _DRAWS, at_once)])
    return np.append(terms.std(axis=1), terms.sum(axis=0).std())
