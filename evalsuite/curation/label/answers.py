"""Reading what labellers wrote, and refusing sheets that cannot be trusted."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from evalsuite.catalog.catalog import Catalog
from evalsuite.curation.label import forms, rows
from evalsuite.curation.label.rows import Ticket, Versions
from evalsuite.formats.tables import cells
from evalsuite.formats.tables.table import column_key
from evalsuite.model.case import UNSORTED, hashed_id, input_digest
from evalsuite.model.decisions import Labelling
from evalsuite.model.errors import BadInput, EvalsuiteError, suggestion
from evalsuite.model.wording import quoted
from evalsuite.sheets import PERSON
from evalsuite.sheets.form import Form
from evalsuite.sheets.reading import Filled
from evalsuite.text.stand_ins import known_id


def known_classes(catalog: Catalog) -> list[str]:
    """The classes that labellers can choose from."""
    return sorted({*catalog.classes.declared, *(entry.class_ for entry in catalog.entries)} - {UNSORTED})


def form_to_read(catalog: Catalog, new_classes: Sequence[str]) -> Form:
    """How to read the answers. A class that the suite does not know is refused, since it is mostly a typo."""
    known = [*known_classes(catalog), *map(catalog.classes.name, new_classes)]
    loosely = defaultdict(set)  # "How to" for how_to
    for name in known:
        loosely[column_key(name)].add(name)

    def read_class(cell: Any) -> str:
        spelling = cells.label(cell)
        alike = loosely.get(column_key(spelling), set())
        if name := catalog.classes.find(spelling) or (min(alike) if len(alike) == 1 else None):
            return name
        advice = suggestion(spelling.lower(), known)
        raise ValueError(f"there is no class {quoted(spelling)}.{advice} If it is a new one, pass --new-class NAME")

    return forms.third_look(known, read_class)


def by_row(filled: Filled, catalog: Catalog) -> list[Versions]:
    """A row has one key in the first sheets, and another in each sheet for a third look."""
    tickets: Versions = []
    for key, responses in filled.rows.items():
        ordered = [responses[person] for person in sorted(responses)]
        try:
            ticket = Ticket.model_validate(filled.facts[key])
        except ValidationError:
            raise BadInput([f"{ordered[0].place}: this row was not drawn by `evalsuite label sample`."]) from None
        tickets.append((ticket, ordered))
    _tell_ids_apart([ticket for ticket, _ in tickets], catalog)
    found = defaultdict(list)
    for ticket, ordered in tickets:
        found[ticket.draw, ticket.id].append((ticket, ordered))
    if not any(response.answers for _, responses in tickets for response in responses):
        raise EvalsuiteError("No row of these sheets is filled in. Were they saved?")
    if len(filled.people) < 2 and all(ticket.before is None for ticket, _ in tickets):
        raise EvalsuiteError(
            f"These rows are all from one labeller, {filled.people[0]}, and it takes two. Add the other's "
            f'sheet or, if it is among these, put their name in its "{PERSON}" column.'
        )
    inputs = {ticket.input.hash_in_a_cell for ticket, _ in tickets}
    problems = [
        f"{response.place}: its input belongs to another row's key. Were some columns sorted without the others?"
        for ticket, responses in tickets
        for response in responses
        if (shown := input_digest(response.shown.get(rows.INPUT)))
        not in (ticket.input.hash, ticket.input.hash_in_a_cell)
        and shown in inputs
        and not _is_a_number(response.shown[rows.INPUT])
    ]
    problems += [
        f"{response.place}: this row has no passage {letter}."
        for ticket, responses in tickets
        for response in responses
        if (letter := response.answers.get(rows.SOURCE)) and letter not in rows.LETTERS[: len(ticket.passages)]
    ]
    if problems:
        raise BadInput(problems, "Nothing was merged.")
    return list(found.values())


def _tell_ids_apart(tickets: list[Ticket], catalog: Catalog) -> None:
    """Ids may start again in each export. A traffic row whose id another question has gets one from its input."""
    settled = {(one.draw, case_id) for one in catalog.history.of(Labelling) for case_id in (*one.cases, *one.skipped)}
    known = settled | {(ticket.draw, ticket.id) for ticket in tickets}
    holders = {entry.id: entry.input_hashes for entry in catalog.entries}
    recorded = {*holders, *catalog.history.removed, *(case_id for _, case_id in settled)}
    for ticket in tickets:
        ticket.id = known_id(ticket.id, recorded)
        if ticket.date is None or (ticket.draw, ticket.id) in settled:
            continue
        asked, changes = ticket.input.hash, catalog.whole_history.changes.get(ticket.id, ())
        if any(change.fingerprint_before and decision.action != "label" for decision, change in changes):
            continue  # it may be the same case, with its input edited
        if (ticket.draw, hashed_id(asked)) in known or {"", asked}.isdisjoint(holders.setdefault(ticket.id, (asked,))):
            ticket.id = hashed_id(asked)


def _is_a_number(text: str) -> bool:
    """A spreadsheet turns the input 007 into 7, which may be another row's."""
    return not any(letter.isalpha() for letter in text)
