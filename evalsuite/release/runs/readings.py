"""Where runs can be read in two ways, a gate works out both, and passes only if both pass."""

from collections.abc import Sequence

from evalsuite.model.doubts import Doubt, GateResult
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.names import as_list
from evalsuite.model.run import Run
from evalsuite.model.wording import counted
from evalsuite.release.runs.options import AcceptOptions


def weigh(result: GateResult, other: GateResult, doubt: Doubt) -> None:
    """Add the doubt to a result, if the other reading finds something that this one does not."""
    known = {(one.kind, one.class_) for one in result.doubts}
    if not result.failed and (other.failed or any((one.kind, one.class_) not in known for one in other.doubts)):
        result.doubts.append(doubt)


def on_unsure_verdicts(runs: Sequence[Run]) -> Doubt | None:
    """The doubt that stands if the runs do not pass with their unsure verdicts as errors. None if they have none."""
    passes, failures = (
        sum(round(float(run.unsure[name].sum())) for run in runs if name in run.unsure)
        for name in ("unsure_passes", "unsure_failures")
    )
    verdicts, remedies = [], []
    if passes:
        verdicts.append(f"{counted(passes, 'pass')} that nothing checked, or that came only at a rerun")
        remedies.append("Give those cases an assertion or a target, and run them without reruns.")
    if failures:
        verdicts.append(f"{counted(failures, 'failure')} with an error's message")
        remedies.append(
            "For a real error, leave the verdict empty and retry it. "
            "If the messages only explain wrong answers, pass --map error= "
            "(for a recorded run, record its file again with that)."
        )
    if not verdicts:
        return None
    cause = f"The results hold {', and '.join(verdicts)}. With those counted as errors, this does not pass."
    return Doubt(kind="unsure_verdicts", cause=cause, remedy=" ".join(remedies))


def names_to_accept(options: AcceptOptions, saving: bool = False) -> list[str]:
    """The classes whose findings the user accepts, which takes a reason. A saved verdict may have one too."""
    names, has_reason = as_list(options.get("accept")), options.get("reason") is not None
    if (names and not has_reason) or (has_reason and not (names or saving)):
        raise EvalsuiteError("--accept CLASS and --reason TEXT go together.")
    return names
