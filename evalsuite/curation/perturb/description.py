"""Descriptions of new variants, and of what each kind costs."""

from evalsuite.curation.perturb.results import Perturbed
from evalsuite.model.wording import counted, shortened
from evalsuite.render.document import Diff, Document, Grid, View, describe
from evalsuite.text.word_diff import word_diff


@describe.register
def _perturbed(result: Perturbed, view: View) -> Document:
    document = Document(
        f"{counted(result.added, 'variant')} added, {result.renewed:,} renewed, {result.unchanged:,} unchanged",
        records=result.kinds,
        columns=("kind", "added", "renewed", "unchanged", "skipped"),
    )
    rows = [[row.kind, *(f"{n:,}" for n in (row.added, row.renewed, row.unchanged))] for row in result.kinds]
    skipped = [", ".join(f"{number:,} {why}" for why, number in row.skipped.items()) for row in result.kinds]
    details = [f"Passed over: {reasons}." if reasons else "" for reasons in skipped]
    document.parts.append(Grid(("kind", "added", "renewed", "unchanged"), rows, "lrrr", details))
    for example in (row.example for row in result.kinds):
        if example and (view.with_text or not example.private):
            document.parts.append(
                Diff(example.id, word_diff(shortened(example.before, 300), shortened(example.after, 300)))
            )
    if result.misspellings:
        document.say(f"Typos follow {counted(result.misspellings, 'misspelling')} in the real inputs.")
    elif result.misspellings == 0:
        document.say("The real inputs hold too few misspellings to learn from, so typos are common keyboard slips.")
    document.say("Next: `evalsuite export`, run your harness, then `evalsuite compare RUN --perturbed`")
    return document
