"""Link the stored cases that have an answer and no source."""

from collections.abc import Sequence

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.linking import linked
from evalsuite.corpus.pages.snapshot import Corpus
from evalsuite.lifecycle.cases.anchoring import with_excerpts
from evalsuite.lifecycle.cases.revisions import replacements
from evalsuite.lifecycle.expectations.link.results import Linked
from evalsuite.model.case import Entry
from evalsuite.model.errors import EvalsuiteError


def link_cases(catalog: Catalog, entries: Sequence[Entry], corpus: Corpus) -> tuple[Linked, Changes]:
    """Unlinked cases are tried again, since the docs may have gained their passage."""
    if not corpus.working_tree.pages:
        raise EvalsuiteError(f"The corpus {corpus.path} holds no page that can be read.")
    cases = catalog.read([entry for entry in entries if not entry.parent])
    bare = [case for case in cases if not case.sources]
    answered = (case for case in bare if case.expected is not None)
    waiting = [case for case in answered if case.unlinked or not catalog.history.settled_sources(case.id)]
    anew = [case.model_copy(update={"unlinked": False}) for case in waiting]
    found = linked(anew, corpus, catalog.settings.stale, catalog.clock.today)
    pairs = [(old, new) for old, new in zip(waiting, found, strict=True) if new != old]
    upgrades = [(case, new) for case in cases if case.sources and (new := with_excerpts(case, corpus)) != case]
    # Nobody decided anything, so there is no record. Variants follow their parents.
    replaced = {case.id: case for case in replacements(catalog, [*pairs, *upgrades])[0]}
    replaced |= {new.id: new for _, new in pairs if new.unlinked}
    result = Linked(
        linked=sum(bool(case.sources) for case in found),
        unlinked=[case.id for case in found if case.unlinked],
        without_answer=sum(case.expected is None for case in bare),
        upgraded=len(upgrades),
    )
    return result, Changes(replaced=list(replaced.values()))
