"""What labelling, perturbing and discovering return. No pass rate of generated cases appears here."""

from typing import Literal

from pydantic import Field

from evalsuite.model.base import ClassName, Interval, Model, Result, Written
from evalsuite.release.compare.results import EXIT_CODES, Change, Rate

Unsettled = Literal["class", "verdict", "answer", "no_answer", "unfinished"]
WHY_UNSETTLED: dict[Unsettled, str] = {
    "class": "the classes differ",
    "verdict": "the verdicts differ",
    "answer": "more than one answer",
    "no_answer": "no right answer is given",
    "unfinished": "not labelled twice",
}


class Agreement(Model):
    """Of two people on one column, over the rows that both answered. Kappa is None if they used only one label."""

    column: str
    people: tuple[str, str]
    rows: int
    agreed: int
    kappa: float | None
    standard_error: float | None
    interval: Interval | None


class Sampled(Written):
    draw: str = Field("", description="Names this draw in the log.")
    drawn: int
    pool: int = Field(description="The cases that it was drawn from.")
    seed: int
    targeted: bool = False
    aimed_at: list[str]
    ids: list[str] = Field(default_factory=list)
    classes: list[str] = Field(default_factory=list, description="Those that the labellers can choose from.")
    left_out: dict[str, int]


class DrawState(Model):
    draw: str
    drawn: int
    waiting: int
    targeted: bool


class Waiting(Model):
    id: str
    why: Unsettled


class Merged(Written):
    adjudicated: int
    corrected: int = Field(description="Of those, the ones whose shown answer was replaced.")
    skipped: int
    already: int = Field(description="Rows that were settled before.")
    waiting: int = Field(description="Drawn rows that are still unsettled, whether in these sheets or not.")
    draws: list[DrawState]
    agreement: list[Agreement]
    min_kappa: float
    third_look: list[Waiting]
    third_look_sheet: str | None = None
    by_hand: bool = Field(False, description="The sheets were not drawn, so only their agreement was measured.")


class Example(Model):
    id: str
    before: str
    after: str
    private: bool = Field(exclude=True)


class PerturbedKind(Model):
    kind: str
    added: int = 0
    renewed: int = 0
    unchanged: int = 0
    skipped: dict[str, int] = Field(default_factory=dict, description="Parents that were passed over, by why.")
    example: Example | None = None


class Perturbed(Written):
    added: int
    renewed: int = Field(description="Made anew, since their parents had changed.")
    unchanged: int
    parents: int = Field(description="The cases that could be drawn as parents.")
    seed: int
    misspellings: int | None = Field(description="Those in real inputs that typos were learnt from; 0 if too few.")
    kinds: list[PerturbedKind]


class KindCost(Change):
    """Variants minus their parents."""

    kind: str
    status: Literal["fell", "rose", "no_clear_change", "too_few"]
    p_adjusted: float | None
    eligible: int
    errors: int = Field(description="Variants with no judged result.")
    parent_errors: int
    recount: Change | None = Field(description="With the variants' extra unjudged trials as failures.")
    broken: list[str] = Field(description="Variants that did worse than their parents.")


class PerturbationCost(Result):
    run: str
    status: Literal["measured", "inconclusive"]
    confidence: float
    kinds: list[KindCost]
    not_run: list[str] = Field(description="Kinds of which the run holds no variant.")
    reasons: list[str]
    retry: list[str]
    changed_cases: list[str] = Field(description="Not paired: the run saw another version of the parent.")

    @property
    def exit_code(self) -> int:
        return EXIT_CODES["inconclusive"] if self.status == "inconclusive" else 0


class Candidate(Model):
    """Real inputs that resemble each other, and hardly anything generated."""

    number: int
    size: int
    words: list[str]
    examples: list[str] = Field(description="The most typical first.")
    ids: list[str]
    classes: dict[str, int] = Field(description="Where its cases are filed now.")
    generated_nearby: int = Field(description="Generated inputs within its radius.")
    in_covered_classes: bool = Field(description="Whether most of its cases are in classes that have generated ones.")


class Suggestion(Model):
    id: str
    class_: ClassName
    confidence: float
    input: str
    private: bool = Field(exclude=True)


class Discovered(Written):
    real: int
    generated: int
    auc: float | None = Field(None, description="How well words tell real inputs from generated ones; 0.5 is chance.")
    real_words: list[str] = Field(default_factory=list)
    generated_words: list[str] = Field(default_factory=list)
    candidates: list[Candidate] = Field(default_factory=list)
    unsorted: int
    suggestions: list[Suggestion]
    held_out: Rate | None = Field(description="How often such suggestions were right, on held-out sorted real cases.")
    applied: int = 0
