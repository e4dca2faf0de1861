"""The description of a report that was written."""

from evalsuite.render.document import Document, View, describe
from evalsuite.report.results import Reported


@describe.register
def _reported(result: Reported, view: View) -> Document:
    size = f"{result.size / 1e6:.1f} MB" if result.size >= 1e6 else f"{result.size / 1e3:.0f} kB"
    document = Document(f"Report in {result.path} ({size})", records=result.parts)
    document.columns = ("part", "tone", "figure", "detail")
    document.say(*(f"{part.title}: {part.figure}. {part.detail}" for part in result.parts))
    document.say(*result.choice)
    document.say(
        "Open it in a browser. It holds real users' words: for wider sharing, write it with --no-text."
        if result.with_text
        else "Open it in a browser. Users' words are left out."
    )
    return document
