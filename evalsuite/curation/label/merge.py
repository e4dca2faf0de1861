"""From filled sheets to adjudicated cases, a record of who said what, and the rows that need a third look."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from evalsuite.catalog.catalog import Catalog
from evalsuite.curation.label import rows
from evalsuite.curation.label.answers import by_row
from evalsuite.curation.label.results import DrawState, Merged, Unsettled, Waiting
from evalsuite.curation.label.rows import Drawn, Opinion, Ticket, Versions
from evalsuite.curation.label.settling import Settled, origin_of, outcome_of
from evalsuite.curation.pool import was_aimed_at
from evalsuite.model.case import Case, digest, input_digest
from evalsuite.model.decisions import Label, Labelling
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted, listed
from evalsuite.sheets.reading import Filled, Response
from evalsuite.text.stand_ins import masked


@dataclass
class DrawMerge:
    """What this merge does for the rows of one draw."""

    id: str
    size: int
    targeted: bool = True
    new: list[Case] = field(default_factory=list)
    pairs: list[tuple[Case, Case]] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)  # each row's, by its id
    comments: list[dict[str, str]] = field(default_factory=list)
    waiting: int = 0

    @property
    def cases(self) -> list[str]:
        """The ids of the cases that it adds or changes."""
        return [*(case.id for case in self.new), *(old.id for old, _ in self.pairs)]


class Merge:
    """Settles each row of the filled sheets, or sets it aside for a third look."""

    def __init__(self, catalog: Catalog, filled: Filled) -> None:
        self.catalog, self.filled = catalog, filled
        self.draws: dict[str, DrawMerge] = {}
        self.third_look: list[tuple[Drawn, Unsettled]] = []
        self.adjudicated: set[str] = set()
        self.with_chosen_sources: set[str] = set()
        self.with_only_the_bots_sources: set[str] = set()  # and a corrected answer
        self._problems: list[str] = []
        self._counts: Counter[str] = Counter()
        self._differing: list[str] = []
        self._changed: list[str] = []
        self._earlier = catalog.history.of(Labelling)
        self._done = {case_id for labelling in self._earlier for case_id in labelling.skipped}
        # Fair draws first: a row that an aimed one holds too belongs in the score.
        for versions in sorted(by_row(filled, catalog), key=lambda versions: versions[0][0].targeted):
            self._take(versions)
        if self._problems:
            raise BadInput(self._problems, "Nothing was merged.")
        # A case that two draws hold is settled by either.
        for drawn, _ in self.third_look:
            if drawn.ticket.id in self._done:
                self.draws[drawn.ticket.draw].left_out.append(drawn.ticket.id)
        self.third_look = [row for row in self.third_look if row[0].ticket.id not in self._done]
        for draw in self.draws.values():
            earlier = [labelling for labelling in self._earlier if labelling.draw == draw.id]
            closed = {case_id for one in earlier for case_id in (*one.cases, *one.skipped, *one.left_out)}
            draw.left_out = [case_id for case_id in draw.left_out if case_id not in closed]
            draw.waiting = max(0, draw.size - len(closed.union(draw.cases, draw.skipped, draw.left_out)))

    def _take(self, versions: Versions) -> None:
        ticket, place = versions[0][0], versions[0][1][0].place
        draw = self.draws.setdefault(ticket.draw, DrawMerge(ticket.draw, ticket.size))
        draw.targeted &= ticket.targeted
        draw.places[ticket.id] = place
        entry = self.catalog.by_id.get(ticket.id)
        old = self.catalog.read([entry])[0] if entry else None
        if ticket.id in self.catalog.history.removed or ticket.id in self._done:
            self._counts["removed" if ticket.id in self.catalog.history.removed else "already"] += 1
            draw.left_out.append(ticket.id)
            return
        if old is None and ticket.date is None:
            self._problems.append(f'{place}: "{ticket.id}" was drawn from a suite, and this one has no such case.')
            return
        if old and not old.adjudicated and not _is_as_drawn(old, ticket):
            self._changed.append(ticket.id)
            draw.left_out.append(ticket.id)
            return
        responses = [response for _, responses in versions for response in responses]
        drawn = self._texts(ticket, responses, old)
        opinions, outcome = outcome_of(versions, drawn.answer) if drawn else ([], "unfinished")
        if entry and old and old.adjudicated:
            self._counts["already"] += 1
            if not ticket.targeted and ticket.input.hash in entry.input_hashes and was_aimed_at(self.catalog, entry):
                self._counts["now fair"] += 1
                self._done.add(ticket.id)
                draw.pairs.append((old, old.with_fields({"targeted": False})))
            else:
                draw.left_out.append(ticket.id)
            if isinstance(outcome, Settled) and not _is_as_settled(old, outcome):
                self._differing.append(ticket.id)
        elif drawn is None:
            self._problems.append(f"{place}: its input or answer was changed in every sheet. Put it back as drawn.")
        elif retyped := [response for response in responses if _accepts_another_answer(response, drawn)]:
            self._problems.append(
                f'{retyped[0].place}: it says yes to an answer that was changed in the sheet. Put "{rows.ANSWER}" '
                f'back as drawn, say no, and write the right one under "{rows.CORRECTION}".'
            )
        elif isinstance(outcome, Settled):
            self._adjudicate(draw, drawn, old, outcome, opinions)
        else:
            again = ticket.model_copy(update={"before": tuple(opinions)})
            self.third_look.append((drawn._replace(ticket=again), outcome))

    @staticmethod
    def _texts(ticket: Ticket, responses: list[Response], old: Case | None) -> Drawn | None:
        """From the suite where it has them, else from any sheet that has them intact."""

        def copies(column: str, stored: Any) -> Iterable[str]:
            return [stored, *(response.shown.get(column, "") for response in responses)]

        try:
            question = ticket.input.among(copies(rows.INPUT, old and old.input))
            return Drawn(ticket, question, ticket.answer.among(copies(rows.ANSWER, old and old.expected)))
        except LookupError:
            return None

    def _adjudicate(
        self, draw: DrawMerge, drawn: Drawn, old: Case | None, outcome: Settled, said: list[Opinion]
    ) -> None:
        ticket = drawn.ticket
        self._done.add(ticket.id)
        draw.labels += [_label(ticket.id, opinion) for opinion in said if opinion.class_ or opinion.verdict]
        if old or outcome.class_:  # no erasure could reach a comment on a row that never became a case
            draw.comments += [{"id": ticket.id, "by": one.by, "comment": one.comment} for one in said if one.comment]
        if outcome.class_ is None:
            draw.skipped.append(ticket.id)
            return
        self.adjudicated.add(ticket.id)
        self._counts["corrected"] += outcome.verdict == "wrong"
        fields = {
            "class": self.catalog.classes.name(outcome.class_),
            "expected": outcome.expected,
            "expected_from": origin_of(outcome.expected, drawn.answer),
            "adjudicated": True,
            "targeted": ticket.targeted or bool(old and old.targeted),
        } | self._sources(ticket, old, outcome, said)
        if old:
            draw.pairs.append((old, old.with_fields(fields)))
        else:
            fields |= {"origin": "sampled", "input": drawn.input}
            case = Case.model_validate(
                ticket.model_dump(include={"id", "date", "cluster", "tags", "metadata"}) | fields
            )
            draw.new.append(case)

    def _sources(self, ticket: Ticket, old: Case | None, outcome: Settled, said: list[Opinion]) -> dict[str, Any]:
        """The fields that the sheets' sources set. Whoever was overruled picks none."""
        letters = {opinion.source for opinion in said if opinion.verdict == outcome.verdict}
        picked = [passage for letter, passage in zip(rows.LETTERS, ticket.passages, strict=False) if letter in letters]
        if old and any(not source.inferred for source in old.sources):
            return {}
        if chosen := [*picked, *(source for source in ticket.sources if source not in picked)]:
            self.with_chosen_sources.add(ticket.id)
            if outcome.verdict == "wrong" and not picked:
                self.with_only_the_bots_sources.add(ticket.id)
            return {"sources": chosen, "corpus_commit": ticket.commit} | ({"unlinked": None} if old else {})
        # What was inferred from another answer says nothing about this one.
        return {"sources": None, "unlinked": None} if old and old.expected != outcome.expected else {}

    def result(self) -> Merged:
        """What the merge comes to."""
        settings, draws = self.catalog.settings, self.draws.values()
        result = Merged(
            adjudicated=sum(len(draw.cases) for draw in draws) - self._counts["now fair"],
            corrected=self._counts["corrected"],
            skipped=sum(len(draw.skipped) for draw in draws),
            already=self._counts["already"],
            waiting=sum(draw.waiting for draw in draws),
            draws=[DrawState(draw=d.id, drawn=d.size, waiting=d.waiting, targeted=d.targeted) for d in draws],
            third_look=[Waiting(id=drawn.ticket.id, why=why) for drawn, why in self.third_look],
            agreement=rows.agreements(self.filled, settings.release.alpha),
            min_kappa=settings.label.min_kappa,
            notes=list(self.filled.notes),
        )
        if self._counts["removed"]:
            result.notes.append(f"Removed earlier, and not brought back: {counted(self._counts['removed'], 'case')}.")
        if fair := self._counts["now fair"]:
            result.notes.append(f"No longer targeted, since this fair draw picked them too: {counted(fair, 'case')}.")
        if self._changed:
            result.notes.append(f"Changed in the suite since the draw, so left as they are: {listed(self._changed)}.")
        if self._differing:
            result.notes.append(
                f"Adjudicated otherwise than these sheets say, and kept so: {listed(self._differing)}. "
                "`evalsuite edit` changes a case."
            )
        return result


def _label(case_id: str, opinion: Opinion) -> Label:
    written = opinion.key_facts if opinion.correction is None else opinion.correction
    said = opinion.model_dump(include={"by", "class_", "verdict", "seconds", "third_look"})
    return Label(id=case_id, correction=digest(written) or None, **said)


def _accepts_another_answer(response: Response, drawn: Drawn) -> bool:
    says_yes = response.answers.get(rows.VERDICT) == "right"
    return says_yes and rows.is_retyped(drawn.answer, response.shown.get(rows.ANSWER, ""))


def _is_as_drawn(case: Case, ticket: Ticket) -> bool:
    same_answer = ticket.date is not None or case.expected is None or input_digest(case.expected) == ticket.answer.hash
    return case.origin == "sampled" and ticket.input.hash in (case.hash_of("input"), case.masked_from) and same_answer


def _is_as_settled(case: Case, outcome: Settled) -> bool:
    same_answer = case.hash_of("expected") == digest(outcome.expected) or masked(case.expected) == masked(
        outcome.expected
    )
    return case.class_ == outcome.class_ and same_answer
