"""Going through findings in a terminal. Each answer is saved at once, so quitting loses nothing."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import click

from evalsuite.api.suite import Suite
from evalsuite.cli.base.output import show, width
from evalsuite.lifecycle.cases.editing import Edit, new_answer
from evalsuite.lifecycle.expectations.repair.choices import Choice, accepting, choose
from evalsuite.lifecycle.expectations.repair.tasks import Evidence, Task, grouped
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.record import Cause
from evalsuite.model.wording import counted, listed, shortened
from evalsuite.render.document import as_text
from evalsuite.render.terminal import marked, wrapped
from evalsuite.text.chat import shown_input
from evalsuite.text.normalise import plain_text
from evalsuite.text.word_diff import Piece, abridged, word_diff

_CAUSES: dict[str, Cause] = {"g": "generator_error", "d": "docs_moved", "p": "policy_changed"}
_LONGEST_TEXT = 1500
_ENTER, _ESCAPE = "\n", "\x1b"


class _Cancelled(Exception):
    """The person went back to the case."""


def is_terminal() -> bool:
    """Whether a person can answer."""
    return sys.stdin.isatty()


def review(suite: Suite, tasks: Sequence[Task]) -> None:
    """Ask about each task, or about all that are alike at once."""
    if not is_terminal():
        raise EvalsuiteError("--review needs a terminal. Without one, use --review-sheet, or confirm, edit and remove.")
    done = 0
    for waiting in grouped(tasks):
        while waiting:
            _show(waiting, f"{done + 1:,} of {len(tasks):,}")
            key = _ask_action(waiting)
            if key in "qQ":
                return
            try:
                settled = _act(suite, key.lower(), waiting if key.isupper() else waiting[:1])
            except _Cancelled:
                continue
            except EvalsuiteError as error:
                _say(str(error), fg="red")
                continue
            waiting = [task for task in waiting if task.case.id not in settled]
            done += len(settled)


def _say(text: str, **style: Any) -> None:
    click.secho(wrapped(text, width()), err=True, **style)


def _say_edit(pieces: list[Piece]) -> None:
    click.echo("\n".join(marked(pieces, width())), err=True)


def _show(waiting: list[Task], position: str) -> None:
    task, case = waiting[0], waiting[0].case
    click.echo(err=True)
    _say(f"{position}  {case.id} ({case.class_})", dim=True)
    _say(f"Question: {shortened(as_text(shown_input(case.input)), 300)}", bold=True)
    _say(f"Expected: {shortened(as_text(case.expected), _LONGEST_TEXT)}")
    for number, evidence in enumerate(task.evidence):
        _show_evidence(evidence, is_first=not number)
    if task.suggestion:
        _say("Suggested answer", bold=True)
        _say_edit(word_diff(case.expected, task.suggestion))
    for number, candidate in enumerate(task.candidates, 1):
        _say(f"[{number}] {candidate.path}:{candidate.line}  {shortened(plain_text(candidate.text), 300)}")
    if len(waiting) > 1:
        same = f"edit ({listed(dict.fromkeys(map(str, task.swaps)))})" if task.swaps else "finding"
        _say(f"The same {same} hit {counted(len(waiting) - 1, 'more case')}.", dim=True)


def _show_evidence(evidence: Evidence, is_first: bool) -> None:
    _say(evidence.title if is_first else f"Also {evidence.title}", bold=is_first, dim=not is_first)
    if evidence.before == evidence.after:
        _say_edit([("same", shortened(evidence.after, _LONGEST_TEXT))])
    else:
        _say_edit(abridged(word_diff(evidence.before, evidence.after)))


def _key(question: str, keys: Iterable[str]) -> str:
    """One keystroke, with no Enter after it."""
    _say(question, fg="cyan")
    allowed = set(keys)
    while (key := click.getchar().replace("\r", _ENTER)) not in allowed:
        if not key:
            raise click.Abort
        if key == _ESCAPE and _ENTER in allowed:
            raise _Cancelled
    return key


def _ask_action(waiting: list[Task]) -> str:
    task = waiting[0]
    offered = {"a": "[a]ccept"} if accepting([task]) else {}
    offered |= {"c": "[c]onfirm without that source" if task.lost else "[c]onfirm"}
    offered |= {"e": "[e]dit", "r": "[r]emove", "s": "[s]kip"}
    numbers = [str(number) for number, _ in enumerate(task.candidates, 1)]
    parts = [f"[{'/'.join(numbers)}] confirm with this source"] if numbers else []
    parts += [*offered.values(), f"[q]uit. Capitals: all {len(waiting):,}" if len(waiting) > 1 else "[q]uit"]
    return _key(", ".join(parts), [*offered, *map(str.upper, offered), *numbers, "q", "Q"])


def _act(suite: Suite, key: str, tasks: list[Task]) -> set[str]:
    """Returns the ids of the cases that are done with."""
    if key == "s":
        return {task.case.id for task in tasks}
    if key == "a":
        choices = accepting(tasks)
    elif key == "e":
        choices = _ask_edit(tasks)
    elif key.isdigit():
        choices = [choose(tasks[0], "confirm", source=tasks[0].candidates[int(key) - 1])]
    else:
        choices = [choose(task, "confirm" if key == "c" else "remove") for task in tasks]
    if len(tasks) > 1 or key == "e":
        _preview(tasks, choices)
    cause, reason = _ask_why(None if (tasks[0].gate, key) == ("check", "c") else tasks[0].likely_cause)
    show(suite.settle([replace(choice, cause=cause, reason=reason) for choice in choices]), err=True)
    return {choice.id for choice in choices}


def _preview(tasks: list[Task], choices: list[Choice]) -> None:
    """Every answer that the choices cover, so that none is settled unseen."""
    answers = {task.case.id: as_text(task.case.expected) for task in tasks}
    ids: dict[tuple[str, str, str], list[str]] = {}
    for choice in choices:
        after = as_text(choice.expected) if choice.action == "edit" else answers[choice.id]
        ids.setdefault((choice.action, answers[choice.id], after), []).append(choice.id)
    for (action, before, after), alike in ids.items():
        _say(f"{action.capitalize()} {listed(alike)}:", dim=True)
        _say_edit(word_diff(before, after))
    if left := len(tasks) - len(choices):
        _say(f"That leaves {counted(left, 'case')} to look at one by one.", dim=True)


def _ask_why(likely: Cause | None) -> tuple[Cause | None, str | None]:
    causes = _CAUSES if likely else {}
    question = "Enter saves."
    if likely:
        question = f"Enter saves as {likely.replace('_', ' ')}. Or [g]enerator error, [d]ocs moved, [p]olicy changed."
    key, reason = _key(f"{question} [w]rite a reason. Esc goes back.", [*causes, "w", _ENTER]), None
    if key == "w":
        reason = _ask("Reason")
        key = _key(question, [*causes, _ENTER])
    return causes.get(key, likely), reason


def _ask(question: str) -> str:
    while not (answer := str(click.prompt(question, err=True)).strip()):
        pass
    return answer


def _ask_edit(tasks: list[Task]) -> list[Choice]:
    how = _key("[n]ew answer (Enter), [r]eplace words, [a]ppend", ["n", "r", "a", _ENTER])
    if how == "r":
        edit = Edit({}, replace=(_ask("Replace"), _ask("With")))
    else:
        edit = Edit({}, append=_ask("Append")) if how == "a" else Edit({"expected": _ask("New answer")})
    candidates = {str(number): one for number, one in enumerate(tasks[0].candidates, 1)}
    source = None
    if candidates:
        question = f"Its source: [{'/'.join(candidates)}], or Enter to search the docs for the new answer"
        source = candidates.get(_key(question, [*candidates, _ENTER]))
    return [choose(task, "edit", new_answer(task.case, edit), source) for task in tasks]
