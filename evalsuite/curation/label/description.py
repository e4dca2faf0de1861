"""Descriptions of a draw and a merge."""

from collections import Counter

from evalsuite.curation.label.results import WHY_UNSETTLED, Merged, Sampled
from evalsuite.model.wording import counted, listed
from evalsuite.render.document import Document, Grid, View, describe
from evalsuite.sheets.results import Agreement

_MOST_CLASSES = 100


@describe.register
def _sampled(result: Sampled, view: View) -> Document:
    how = "a targeted draw" if result.targeted else "a fair sample"
    document = Document(
        f"Drew {result.drawn:,} of {counted(result.pool, 'case')}: {how}, with seed {result.seed}",
        records=({"id": case_id, "draw": result.draw} for case_id in result.ids),
        columns=("id", "draw"),
    )
    left_out = ", ".join(f"{number:,} {why}" for why, number in result.left_out.items())
    aimed = f"It is aimed at {listed(result.aimed_at)}, so its cases will cover them but count in no score or share."
    document.say(aimed if result.targeted else "", f"Left out: {left_out}." if left_out else "")
    if result.dry_run:
        return document
    document.say("One sheet for each labeller, to fill in alone:", *result.files)
    if result.files[0].lower().endswith(".html"):
        document.say("Each opens in a browser, and saves a file to send back.")
        document.say("Then: `evalsuite label merge FILE.answers.json FILE.answers.json`")
        return document
    document.say(
        f"class: one of {listed(result.classes, _MOST_CLASSES)}." if result.classes else "class: a name for its kind.",
        "answer_is_right: yes, no, or skip for a row that should not become a case.",
        "correction: the right answer, if the shown one is wrong or missing.",
        "key_facts: if you like, a right answer cut down to what any right answer must say.",
    )
    document.say("Then: `evalsuite label merge SHEET SHEET`")
    return document


@describe.register
def _merged(result: Merged, view: View) -> Document:
    counts = ((result.skipped, "skipped"), (result.already, "settled before"), (result.waiting, "waiting"))
    corrected = f" ({result.corrected:,} corrected)" if result.corrected else ""
    others = "".join(f", {number:,} {state}" for number, state in counts if number)
    document = Document(
        "Agreement only: no case was adjudicated"
        if result.by_hand
        else f"{counted(result.adjudicated, 'case')} adjudicated{corrected}{others}",
        tone="unsure" if result.waiting or result.by_hand else "good",
        records=result.agreement,
        columns=("column", "people", "rows", "agreed", "kappa", "standard_error", "low", "high"),
    )
    if result.agreement:
        rows = [[a.column, ", ".join(a.people), f"{a.agreed:,} of {a.rows:,}", _kappa(a)] for a in result.agreement]
        document.parts.append(Grid(("on", "labellers", "agreed", "Cohen's kappa"), rows, "llrr"))
    if low := dict.fromkeys(a.column for a in result.agreement if a.kappa is not None and a.kappa < result.min_kappa):
        document.say(
            f"Kappa is under {result.min_kappa:g} for {' and '.join(low)}, so even rows that agree may do so by "
            "chance. Settle the guidelines before the next draw."
        )
    if result.by_hand:
        document.say(
            'These sheets have no "key" column, so nothing says which answer was judged. To adjudicate cases, '
            "fill in the sheets of `evalsuite label sample`, and keep that column."
        )
    if any(draw.targeted for draw in result.draws):
        document.say("Cases of a targeted draw cover their classes, and count in no score or share.")
    document.say(
        *(
            f"{draw.waiting:,} of the {counted(draw.drawn, 'row')} of draw {draw.draw} are waiting. Disputed rows tend "
            "to be the hard ones, so the sample is not fair, and may flatter the score, until they are settled."
            for draw in result.draws
            if draw.waiting and not draw.targeted
        )
    )
    reasons = Counter(row.why for row in result.third_look)
    document.say(
        *(
            f"{WHY_UNSETTLED[why].capitalize()} ({number:,}): "
            f"{listed((row.id for row in result.third_look if row.why == why), min(view.limit, 5) or number)}."
            for why, number in reasons.most_common()
        )
    )
    absent = result.waiting - len(result.third_look)
    document.say(
        f"In none of these sheets: {counted(absent, 'waiting row')}. Was a sheet filtered?" if absent > 0 else "",
        f"For a third look: {result.third_look_sheet}" if result.third_look_sheet else "",
        "Once it is filled in: `evalsuite label merge SHEET`" if result.third_look_sheet else "",
        "Next: commit, then `evalsuite audit`" if result.adjudicated and not result.waiting else "",
    )
    return document


def _kappa(agreement: Agreement) -> str:
    if agreement.kappa is None or agreement.interval is None:
        return "undefined: one label"
    return f"{agreement.kappa:.2f} [{agreement.interval[0]:.2f}, {agreement.interval[1]:.2f}]"
