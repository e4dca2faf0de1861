"""Changes to a source of several blocks that leave each block intact: something put in, or another order."""

from evalsuite.corpus.difference import Difference
from evalsuite.corpus.fate import Fate
from evalsuite.corpus.locate import Place


def changed_shape(then: Place, difference: Difference, whole_page: bool) -> Fate | None:
    """The fate of the passage as a whole, if it has one."""
    if (old_page := difference.before.get(then.path)) is None:
        return None
    fates = [difference.fate(then.path, block) for block in then.blocks if block.kind != "heading"]
    places = [fate.now for fate in fates if fate.now]
    if (len(then.blocks) < 2 and not whole_page) or len({place.path for place in places}) != 1:
        return None
    path = places[0].path
    if path not in difference.fresh:
        return None
    page, kept = difference.after[path], [block for place in places for block in place.blocks]
    steps = [block.index for block in kept if block.kind == "list"]
    if not whole_page and steps != sorted(steps):
        return Fate("changed", Place(path, sorted(set(kept), key=lambda b: b.index)), "fact", "its order changed")
    first, last = min(kept, key=lambda b: b.index), max(kept, key=lambda b: b.index)
    inside = page.blocks[first.index : last.index + 1]
    if whole_page:
        inside = page.blocks
    elif then.blocks[0].kind == "heading" and old_page.section(then.blocks[0]) == then.blocks:
        inside = [block for block in page.blocks if then.blocks[0].key in block.headings]
    elif last.kind == "list" and (following := page.next_to(last, 1)) and following.kind == "list":
        inside = [*inside, following]
    added = next((block for block in inside if block in difference.fresh[path] and block not in kept), None)
    return Fate("context", Place(path, [added]), detail="text was added to it", beside=(None, added)) if added else None
