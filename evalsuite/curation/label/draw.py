"""Which real cases to label next: a fair sample, or one aimed at thin classes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, zip_longest
from random import Random

from evalsuite.catalog.catalog import Catalog
from evalsuite.corpus.pages.snapshot import Corpus
from evalsuite.curation.label.results import Sampled
from evalsuite.curation.label.rows import Drawn
from evalsuite.curation.pool import Pool
from evalsuite.model.case import UNSORTED, Case, digest
from evalsuite.model.classes import class_key
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.wording import counted, listed


def aimed_at(catalog: Catalog, named: Sequence[str], thin: bool) -> list[str]:
    """The classes that a draw aims at: those named, and with `thin` those with too few real cases."""
    aim = [catalog.classes.require(name) for name in named]
    if thin:
        from evalsuite.lifecycle.audit.coverage import Coverage

        aim += _thin_classes(catalog, {name: len(real) for name, real in Coverage(catalog).real_by_class.items()})
    return list(dict.fromkeys(aim))


def _thin_classes(catalog: Catalog, real: Mapping[str, int]) -> list[str]:
    """Those that traffic can cover, and that `real` cases do not cover yet."""
    names = {*catalog.classes.declared, *(entry.class_ for entry in catalog.entries)} - {UNSORTED}
    floor = catalog.settings.audit.covered_at
    thin = [name for name in sorted(names) if real.get(name, 0) < floor and catalog.classes.info(name).sampleable]
    if not thin:
        raise EvalsuiteError(f"No class has fewer than {floor} real cases. Draw a fair sample, or aim with --class.")
    return thin


def draw(
    catalog: Catalog, corpus: Corpus | None, pool: Pool, size: int, seed: int, aim: Sequence[str]
) -> tuple[Sampled, list[Case], list[Drawn]]:
    """The result, the cases that were drawn, and their rows."""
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
    drawn = [Drawn.of(case, result, pool.in_suite) for case in chosen]
    for row in drawn:
        row.ticket.trace = pool.traces.get(row.ticket.id)
    if corpus:
        from evalsuite.curation.label.sources import add_to_tickets

        result.notes += add_to_tickets(chosen, drawn, corpus)
    if pool.unread:
        result.notes.append(f"Left out these columns: {listed(pool.unread, 20)}. --keep COLUMN stores one as metadata.")
    return result, chosen, drawn


def likely_classes(catalog: Catalog, cases: Sequence[Case]) -> dict[str, str]:
    """Each case's own class, else the one that its words suggest, if the suite has enough to learn from."""
    from evalsuite.curation.suggest import best_guesses, is_unsorted

    likely = {case.id: case.class_ for case in cases if not is_unsorted(case)}
    if unsorted := [case for case in cases if case.id not in likely]:
        with suppress(EvalsuiteError):
            likely |= best_guesses(catalog, unsorted)
    return likely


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
