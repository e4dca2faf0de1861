"""Where the files hold more than the catalog shows, after a merge or a change of settings."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field

from evalsuite.catalog.copies import Dispute
from evalsuite.catalog.withheld import described_in
from evalsuite.model.case import Entry
from evalsuite.model.decisions import Decision
from evalsuite.model.wording import counted

_REMEDY = "No command shows it. `evalsuite reconcile --reason TEXT` takes it out of the files."


@dataclass
class LooseEnds:
    repeated: list[str] = field(default_factory=list)  # cases that have several lines
    disputes: list[Dispute] = field(default_factory=list)  # those of them whose lines really differ
    strays: list[Entry] = field(default_factory=list)  # lines of cases that are removed, and not erased
    erased: set[str] = field(default_factory=set)  # erased cases and their variants, where the files still hold them
    exposed: set[str] = field(default_factory=set)  # cases whose text the files hold against `store_text: false`
    decisions: dict[str, Decision] = field(default_factory=dict)  # by id: without that text, unlike their files

    def decisions_on(self, ids: Set[str]) -> list[Decision]:
        """Those to write along with these cases, whose lines are what shows that the decisions hold too much."""
        withheld = self.exposed & ids
        return [one for one in self.decisions.values() if not withheld.isdisjoint(described_in(one))]

    def notes(self, erasing: Iterable[str] = ()) -> list[str]:
        """What every command says while the files hold text that they should not."""
        notes = []
        if erased := self.erased.difference(erasing):
            notes.append(f"A merge brought back the text of {counted(len(erased), 'erased case')}. {_REMEDY}")
        if self.exposed:
            cases = counted(len(self.exposed), "case")
            notes.append(f"store_text is false, but the files still hold the text of {cases}. {_REMEDY}")
        return notes
