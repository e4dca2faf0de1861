"""Going through findings in a terminal. Each answer is a decision of its own, so quitting loses nothing."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from evalsuite.api.suite import Suite
from evalsuite.cli.base.output import show, width
from evalsuite.corpus.findings import Finding
from evalsuite.lifecycle.expectations.check.description import against_label, by_evidence
from evalsuite.lifecycle.expectations.check.results import Checked, Flaw
from evalsuite.lifecycle.expectations.stale.description import diff_of, title_of
from evalsuite.lifecycle.expectations.stale.results import StaleCase, Staleness
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.wording import counted, shortened
from evalsuite.render.document import as_text
from evalsuite.render.terminal import side_by_side, wrapped
from evalsuite.text.word_diff import Piece

_CAUSES = {"g": "generator_error", "d": "docs_moved", "p": "policy_changed"}
_LONGEST_TEXT = 1500

Columns = list[tuple[str, list[Piece]]]


@dataclass
class ReviewGroup:
    """Cases with the very same findings, so that one answer can settle them all."""

    panels: list[tuple[str, Columns]]
    ids: list[str]
    confirm: Callable[[list[str]], object]
    likely_cause: str
    replacement: tuple[str, str] = ("", "")
    reanchor: bool = False
    lost: bool = False  # a source is nowhere in the docs


def is_terminal() -> bool:
    return sys.stdin.isatty()


def review_stale(suite: Suite, result: Staleness) -> None:
    groups: dict[tuple[object, ...], list[StaleCase]] = {}
    for case in (case for case in result.cases if case.needs_review):
        groups.setdefault(tuple((f.status, f.path, f.old, f.new) for f in _open(case)), []).append(case)
    _Review(suite).walk([_stale_group(suite, cases) for cases in groups.values()])


def _open(case: StaleCase) -> list[Finding]:
    return [finding for finding in case.findings if finding.needs_review]


def _stale_group(suite: Suite, cases: list[StaleCase]) -> ReviewGroup:
    findings = _open(cases[0])
    diffs = list(map(diff_of, findings))
    panels: list[tuple[str, Columns]] = [
        (
            title_of(finding),
            [(title, [p for p in diff if p[0] != other]) for title, other in (("old", "added"), ("new", "removed"))],
        )
        for finding, diff in zip(findings, diffs, strict=True)
    ]
    old, new = (
        next((text.strip(".,;:") for kind, text in diffs[0] if kind == side), "") for side in ("removed", "added")
    )
    lost = any(finding.new_path is None for finding in findings)

    def confirm(ids: list[str]) -> None:
        if lost and not click.confirm("A source is nowhere in the docs. Drop it, and keep the answer?", err=True):
            raise EvalsuiteError("Nothing was changed.")
        suite.confirm(ids, drop_gone=lost, cause=_ask_cause("d"))

    return ReviewGroup(
        panels, [case.id for case in cases], confirm, "d", (old, new) if new else ("", ""), reanchor=not lost, lost=lost
    )


def review_findings(suite: Suite, result: Checked) -> None:
    _Review(suite).walk([_flaw_group(suite, flaws) for flaws in by_evidence(result.findings)])


def _flaw_group(suite: Suite, flaws: list[Flaw]) -> ReviewGroup:
    first = flaws[0]
    column = (shortened(f"{against_label(first).lower()} {first.place or ''}", 30), _whole(first.against))

    def confirm(ids: list[str]) -> None:
        suite.dismiss(ids, kinds=first.kind, reason=_ask("Why is the finding wrong?"))

    cause = "p" if first.kind == "contradicts_fact" else "g"
    return ReviewGroup(
        [(f"{first.kind.upper()}  {first.evidence}", [column])], [flaw.id for flaw in flaws], confirm, cause
    )


def _whole(value: Any) -> list[Piece]:
    return [("same", shortened(as_text(value), _LONGEST_TEXT))]


def _say(text: str, **style: Any) -> None:
    click.secho(wrapped(text, width()), err=True, **style)


def _ask(question: str, default: str | None = None, choices: str = "") -> str:
    kind = click.Choice(list(choices)) if choices else str
    return str(click.prompt(question, default, type=kind, show_choices=False, show_default=bool(default), err=True))


def _ask_cause(likely: str) -> str:
    return _CAUSES[_ask("Cause: [g]enerator error, [d]ocs moved, [p]olicy changed", likely, "".join(_CAUSES))]


class _Review:
    def __init__(self, suite: Suite) -> None:
        if not is_terminal():
            raise EvalsuiteError("--review needs a terminal. Without one, use confirm, dismiss, edit and remove.")
        self.suite = suite
        self.rewritten: set[str] = set()  # their other findings are about text that is no longer there

    def walk(self, groups: list[ReviewGroup]) -> None:
        for number, group in enumerate(groups, 1):
            waiting = [case_id for case_id in group.ids if case_id not in self.rewritten]
            while waiting:
                self._show(group, waiting, f"{number:,} of {len(groups):,}")
                whole = f" (C, E, R, S: all {len(waiting):,})" if len(waiting) > 1 else ""
                answer = _ask(f"[c]onfirm, [e]dit, [r]emove, [s]kip{whole}, [q]uit", choices="cersqCERSQ")
                if answer in "qQ":
                    return
                chosen = waiting if answer.isupper() else waiting[:1]
                try:
                    self._act(answer.lower(), group, chosen)
                    waiting = waiting[len(chosen) :]
                except EvalsuiteError as error:
                    _say(str(error), fg="red")

    def _show(self, group: ReviewGroup, waiting: list[str], position: str) -> None:
        cases = self.suite.cases(ids=waiting).cases
        for title, columns in group.panels:
            click.echo(err=True)
            _say(f"{position}  {title}", bold=True)
            click.echo(side_by_side([*columns, ("expected", _whole(cases[0].expected))], width()), err=True)
        _say(f"{cases[0].id} ({cases[0].class_}): {shortened(as_text(cases[0].input), 300)}")
        if others := cases[1:]:
            answers = dict.fromkeys(as_text(case.expected) for case in others)
            answers.pop(as_text(cases[0].expected), None)
            expecting = "other answers too:" if answers else "the same answer."
            _say(f"The group has {counted(len(others), 'more case')}, with {expecting}", dim=True)
            for answer in list(answers)[:10]:
                _say(f"- {shortened(answer, 150)}", dim=True)
            if len(answers) > 10:
                _say(f"...and {len(answers) - 10:,} more.", dim=True)

    def _act(self, action: str, group: ReviewGroup, ids: list[str]) -> None:
        if action == "s":
            return
        if action == "c":
            group.confirm(ids)
        else:
            edit = self._ask_edit(group, ids) if action == "e" else None
            cause = _ask_cause(group.likely_cause)
            why: dict[str, Any] = {"cause": cause, "reason": _ask("Reason", cause.replace("_", " ").capitalize())}
            if edit:
                self.suite.edit(ids=ids, confirm=group.reanchor, **edit, **why)
                if group.lost and "sources" not in edit.get("values", {}):
                    self.suite.confirm(ids, drop_gone=True, **why)
            else:
                self.suite.remove(ids, **why)
            self.rewritten.update(ids)
        _say(f"Saved, for {counted(len(ids), 'case')}.", fg="green")

    def _ask_edit(self, group: ReviewGroup, ids: list[str]) -> dict[str, Any]:
        how = _ask("[n]ew answer, [r]eplace words, [a]ppend", "r" if group.replacement[0] else "n", "nra")
        edit: dict[str, Any]
        if how == "r":
            old, new = group.replacement
            edit = {"replace": (_ask("Replace", old or None), _ask("With", new or None))}
        else:
            edit = {"append": _ask("Append")} if how == "a" else {"values": {"expected": _ask("New answer")}}
        if group.lost and (source := _ask("New source, as a quote or a path (none drops the lost one)", "")):
            edit["values"] = edit.get("values", {}) | {"sources": [source]}
        preview = self.suite.edit(ids=ids, reason="preview", dry_run=True, **edit)
        show(preview.model_copy(update={"files": [], "notes": []}), limit=5, err=True)
        if not click.confirm("Apply?", default=True, err=True):
            raise EvalsuiteError("Nothing was changed.")
        return edit
