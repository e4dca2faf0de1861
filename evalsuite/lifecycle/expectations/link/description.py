"""The description of linking."""

from evalsuite.lifecycle.expectations.link.results import Linked
from evalsuite.model.wording import counted, listed
from evalsuite.render.document import Document, View, describe


@describe.register
def _linked(result: Linked, view: View) -> Document:
    headline = f"{counted(result.linked, 'case')} {'would be linked' if result.dry_run else 'linked'} to the docs"
    document = Document(headline, records=[result], columns=("linked", "unlinked", "without_answer", "upgraded"))
    if result.unlinked:
        document.say(
            f"No passage supports the answers of {counted(len(result.unlinked), 'case')}, so they stay unlinked: "
            f"{listed(result.unlinked, view.limit or len(result.unlinked))}."
        )
    if result.without_answer:
        document.say(f"No answer is stored for {counted(result.without_answer, 'case')} without a source.")
    if result.upgraded:
        document.say(f"The sources of {counted(result.upgraded, 'case')} no longer need git's history.")
    if result.linked:
        document.say("Next, `evalsuite stale` lists those whose passages have changed since.")
    return document
