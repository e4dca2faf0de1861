"""The description of candidate classes and suggested ones."""

from collections import Counter

from evalsuite.curation.discover.results import Candidate, Discovered
from evalsuite.model.wording import counted, listed, shortened
from evalsuite.render.document import Diff, Document, Grid, View, describe, percent


@describe.register
def _discovered(result: Discovered, view: View) -> Document:
    found = f"{counted(len(result.candidates), 'candidate class')} in {counted(result.real, 'real input')}"
    count = result.applied or len(result.suggestions)
    suggested = f"; {'filed' if result.applied else 'a class for'} {count:,} of {result.unsorted:,} unsorted"
    document = Document(
        found + suggested if result.unsorted else found,
        records=[
            *({"id": case_id, "candidate": group.number} for group in result.candidates for case_id in group.ids),
            *result.suggestions,
        ],
        columns=("id", "candidate", "class", "confidence"),
    )
    if result.auc is not None:
        words = (("real", result.real_words), ("generated", result.generated_words)) if view.with_text else ()
        document.say(
            f"Words tell them from {counted(result.generated, 'generated input')} with AUC {result.auc:.2f}; "
            "0.5 is chance.",
            *(f"Typically {side}: {', '.join(telling[:8])}." for side, telling in words if telling),
        )
    document.parts += [_candidate(group, view) for group in view.first(result.candidates)]
    document.say(*view.rest(result.candidates, "candidate"))
    if result.candidates:
        document.say(
            "A candidate may be only another wording of a covered topic, so read it first. To make it a class, take "
            "its ids from --format csv to `evalsuite edit ID... --class NAME`, and write generated cases for it."
        )
    if result.suggestions:
        _suggestions(document, result, view)
    return document


def _candidate(group: Candidate, view: View) -> Diff:
    filed = listed((f"{name} ({number:,})" for name, number in group.classes.items()), 3)
    lines = [f"{counted(group.size, 'input')}, with {group.generated_nearby:,} generated nearby. Now in {filed}."]
    if group.in_covered_classes:
        lines.append("Those classes have generated cases, so this may be only another wording.")
    if not view.with_text:
        return Diff(f"Candidate {group.number}", [], [*lines, listed(group.ids, 5)])
    examples = (f'"{shortened(example, view.width - 4)}"' for example in group.examples)
    return Diff(f"Candidate {group.number}: {', '.join(group.words)}", [], [*lines, *examples])


def _suggestions(document: Document, result: Discovered, view: View) -> None:
    counts = Counter(suggestion.class_ for suggestion in result.suggestions).most_common()
    least_sure = {s.class_: s for s in sorted(result.suggestions, key=lambda s: -s.confidence)}
    rows = [
        [name, f"{number:,}", example.input if view.with_text else example.id]
        for name, number in view.first(counts)
        for example in [least_sure[name]]
    ]
    document.parts.append(Grid(("class", "cases", "the least sure"), rows, "lr~", title="Suggested classes:"))
    checked = result.held_out
    document.say(
        *view.rest(counts, "class"),
        f"On sorted real cases that were held out, {percent(checked.rate, checked.interval)} of "
        f"{counted(checked.cases, 'such suggestion')} were right."
        if checked
        else "Too few real cases are sorted to say how right these are, so read some.",
        "" if result.applied else "--format csv lists them all. To file them: `evalsuite discover --apply`",
    )
