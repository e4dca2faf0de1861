"""A new field is withheld in silence. This makes its author say whether that is meant."""

from dataclasses import is_dataclass

from pydantic import BaseModel

from evalsuite.model.base import Result
from evalsuite.model.decisions import Decision
from evalsuite.model.record import Record
from evalsuite.model.sharing import Shown
from evalsuite.render import describe
from evalsuite.render.decisions import what
from evalsuite.render.sharing import declared, hints, holds_text, leaves
from evalsuite.report.results import Contents

# Those that can hold a user's words, then those that no description shows.
WITHHELD = """
Disagreement.comments
Candidate.examples Candidate.words Case.cluster Case.expected Case.generator Case.input Case.metadata Case.native
Case.tags Discovered.generated_words Discovered.real_words Example.after Example.before Exported.content Failing.input
Flaw.expected Flaw.input Flip.input Label.correction Record.reason RemovedCase.case Source.headings Source.path
Source.quote StaleCase.expected StaleCase.in_expected StaleCase.input Suggestion.input Tail.lost_classes
Tail.rarest_class Thresholds.limits UnsteadyCase.input
Comment.comment Comparison.names Flip.expected Reply.context Reply.expected Reply.input Reply.output Reply.reason
Reply.trace Score.names

AuditedClass.action CaseChange.fingerprint_before DismissedFinding.id DismissedFinding.kind DismissedFinding.state
Example.id Flaw.state ReleaseAcceptance.results Removal.copies RemovedCase.file Restoration.removals RunHeader.roster
Source.blob Excerpt.blocks Excerpt.copies Excerpt.of Excerpt.page
Case.masked_from
"""


def shown_models():
    models = [Contents, *(model for model in describe.registry if issubclass(model, Result))]
    for model in models:  # which grows
        for field, hint in hints(model).items():
            parts = [] if declared(model, field) is Shown.SETTINGS else leaves(hint)
            inner = (
                part for part in parts if is_dataclass(part) or (isinstance(part, type) and issubclass(part, BaseModel))
            )
            models += [part for part in inner if part not in models]
    return models


def test_each_text_field_is_either_declared_safe_or_known_to_be_withheld():
    undeclared = {
        f"{next(base for base in model.__mro__ if field in vars(base).get('__annotations__', ())).__name__}.{field}"
        for model in shown_models()
        for field, hint in hints(model).items()
        if holds_text(hint) and not declared(model, field)
    }
    new = sorted(undeclared - set(WITHHELD.split()))
    assert not new, f"Declare it in its model's `shared` if no user's words can be in it, else to WITHHELD: {new}"


def test_no_declaration_outlives_its_field():
    declarations = {(model, field) for model in shown_models() for field in getattr(model, "shared", ())}
    assert {(model, field) for model, field in declarations if field not in hints(model) and field != "cases"} == set()


def test_the_log_describes_every_kind_of_decision():
    assert [
        kind for kind in leaves(Decision) if what.dispatch(kind) is what.dispatch(Record) and "cases" not in hints(kind)
    ] == []
