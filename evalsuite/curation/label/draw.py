"""Which real cases to label next: a fair sample, or one aimed at thin classes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest
from random import Random

from evalsuite.catalog.catalog import Catalog
from evalsuite.curation.label.results import Sampled
from evalsuite.curation.label.rows import Drawn
from evalsuite.curation.pool import Pool
from evalsuite.model.case import UNSORTED, Case, digest
from evalsuite.model.classes import class_key
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.wording import counted, listed


def thin_classes(catalog: Catalog, real: Mapping[str, int]) -> list[str]:
    """Those that traffic can cover, and that `real` cases do not cover yet."""
    names = {*catalog.classes.declared, *(entry.class_ for entry in catalog.entries)} - {UNSORTED}
    floor = catalog.settings.audit.covered_at
    thin = [name for name in sorted(names) if real.get(name, 0) < floor and catalog.classes.info(name).sampleable]
    if not thin:
        raise EvalsuiteError(f"No class has fewer than {floor} real cases. Draw a fair sample, or aim with --class.")
    return thin


def draw(catalog: Catalog, pool: Pool, size: int, seed: int, aim: Sequence[str]) -> tuple[Sampled, list[Drawn]]:
    cases = sorted(pool.cases, key=lambda case: case.id)
    # The pool seeds it too: with the seed alone, successive draws would keep favouring the same places.
    Random(f"{seed}/{digest([case.id for case in cases])}").shuffle(cases)
    cases = list({case.id: case for case in cases}.values())  # a question that is asked often had as many chances
    result = Sampled(drawn=0, pool=len(cases), seed=seed, aimed_at=list(aim), left_out=pool.left_out, notes=pool.notes)
    chosen = _aimed(catalog, cases, aim, result.notes)[:size] if aim else cases[:size]
    if aim:
        Random(seed).shuffle(chosen)  # the order must not tell the labellers the class
    result.ids, result.drawn, result.targeted = [case.id for case in chosen], len(chosen), bool(aim)
    result.draw = "d" + digest([sorted([case.id, case.hash_of("input")] for case in chosen), result.targeted])[:7]
    if not aim and (picked := sum(case.targeted for case in chosen)):
        result.notes.append(f"Picked on purpose earlier, and still targeted: {counted(picked, 'case')}.")
    if not pool.in_suite and all(case.expected is None for case in chosen):
        result.notes.append(
            "No row has an answer to show, so the labellers must write each one. "
            "If the file has the bot's answers, name their column with --map answer=COLUMN."
        )
    return result, [Drawn.of(case, result, pool.in_suite) for case in chosen]


def _aimed(catalog: Catalog, cases: list[Case], aim: Sequence[str], notes: list[str]) -> list[Case]:
    """In turn from each class. An unsorted case goes by the class that its words suggest."""
    guesses: dict[str, str] = {}
    if unsorted := [case for case in cases if class_key(case.class_) == UNSORTED]:
        from evalsuite.curation.suggest import best_guesses

        guesses = best_guesses(catalog, unsorted)
    by_class = defaultdict(list)
    for case in cases:
        by_class[guesses.get(case.id, case.class_)].append(case)
    if missing := [name for name in aim if not by_class[name]]:
        if len(missing) == len(aim):
            raise EvalsuiteError(f"None of the {counted(len(cases), 'row')} looks like {listed(aim)}.")
        notes.append(f"No row looks like {listed(missing)}.")
    return [case for case in chain.from_iterable(zip_longest(*(by_class[name] for name in aim))) if case]
