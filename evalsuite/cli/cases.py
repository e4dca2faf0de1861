"""Commands that fill, list and change a suite."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import reporting, show, show_notes, write_data
from evalsuite.cli.prompts.personal_data import asking_about_personal_data

if TYPE_CHECKING:
    from evalsuite.api.base.arguments import Selection
    from evalsuite.lifecycle.cases.options import Deciding, Importing
    from evalsuite.model.base import Result

# Spelt out, since importing the models would slow --help down. A test keeps the list whole.
_ACTIONS = (
    "retire",
    "resurrect",
    "edit",
    "confirm",
    "update",
    "suggest",
    "label",
    "remove",
    "restore",
    "reconcile",
    "dismiss",
    "audit",
    "accept",
    "accept_release",
    "release",
    "rename",
    "merge",
    "quality",
)

_EXPORT_SUFFIXES = {".json": "json", ".csv": "csv", ".yaml": "yaml", ".yml": "yaml", ".txt": "ids", ".xlsx": "xlsx"}
_FILTERS = {"class": "classes", "origin": "origin", "tag": "tags"}


@click.command()
@click.argument("folder", metavar="[DIR]", required=False)
@click.option("--corpus", metavar="PATH", help="The folder of your docs, in this repository or another.")
@click.option("--owner", metavar="NAME", help="Who is responsible for the audits.")
@options.dry_run
@reporting
def init(folder: str | None, corpus: str | None, owner: str | None, dry_run: bool) -> "Result":
    """Make an empty suite.

    Example: evalsuite init evals --corpus docs
    """
    from evalsuite.api.suite import Suite

    return Suite.init(folder or options.current().folder, corpus=corpus, owner=owner, dry_run=dry_run)


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--origin", metavar="generated|sampled", help="The origin of every row. Real cases are sampled.")
@click.option("--class", "class_", metavar="CLASS", help="The class of every row.")
@click.option("--commit", metavar="REV_OR_DATE", help="The docs commit that the answers were written against.")
@click.option("--adjudicated/--no-adjudicated", default=None, help="Whether a person settled each real case's answer.")
@click.option("--update", is_flag=True, help="Update the cases that differ from the file. Your edits are kept.")
@click.option("--remove-missing", is_flag=True, help="With --update, remove the cases that are no longer in the file.")
@click.option("--keep", multiple=True, metavar="COLUMN", help="Store this column as metadata. Repeatable.")
@click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="How to read 03/04/2026.")
@options.reading_tables
@options.may_decide
@options.in_suite
@reporting
@asking_about_personal_data
def import_(files: tuple[str, ...], **given: Unpack["Importing"]) -> "Result":
    """Add cases from tables, or from other tools' datasets.

    It reads CSV, TSV, XLSX, Parquet, JSON, JSONL and YAML, and the cases of promptfoo, DeepEval, Ragas,
    pydantic-evals and Inspect, and the exports of platforms such as Langfuse. Either every row is imported or none is,
    and importing a file again is safe.

    Example: evalsuite import labelled.csv --origin sampled --adjudicated
    """
    return open_suite().import_cases(files, **given)


@click.command()
@options.selecting
@options.in_suite
@reporting
def cases(**selection: Unpack["Selection"]) -> "Result":
    """List the active cases.

    Example: evalsuite cases --class refunds --origin generated
    """
    return open_suite().cases(**selection)


@click.command()
@click.option(
    "--to",
    metavar="FORMAT",
    help="jsonl, json, csv, xlsx, yaml, ids, promptfoo, inspect, deepeval, pydantic-evals, "
    "phoenix, mlflow, langfuse or langsmith. "
    "Default: by FILE's ending, else jsonl.",
)
@click.option(
    "--assert",
    "assertion",
    metavar="TYPE",
    help="The promptfoo assertion (default: factuality) or pydantic-evals evaluator for cases that have no test. "
    "Give the word none to export cases that have no expected answer to promptfoo or Inspect.",
)
@click.option("-o", "--output", metavar="FILE", help="Write to FILE, not to standard output.")
@options.selecting
@options.dry_run
@options.in_suite
@reporting
def export(
    to: str | None, output: str | None, assertion: str | None, dry_run: bool, **selection: Unpack["Selection"]
) -> "Result | None":
    """Write the active cases out for your harness.

    Each has its id and fingerprint. Have the harness copy both into its results.

    Example: evalsuite export --to jsonl -o cases.jsonl
    """
    output, shown = None if output == "-" else output, click.get_current_context().params
    if not output and (shown["as_json"] or shown["shown_as"] != "table"):
        to = to or ("json" if shown["as_json"] else shown["shown_as"])  # the cases are then all that is printed
    to = to or _EXPORT_SUFFIXES.get(Path(output or "").suffix.lower(), "jsonl")
    result = open_suite().export(to, output, assertion=assertion, dry_run=dry_run, **selection)
    if output:
        return result
    if isinstance(result.content, bytes):
        raise click.UsageError("A workbook needs -o FILE.")
    write_data(result.content)
    show_notes(result)
    return None


@click.command()
@click.argument("ids", metavar="[ID...]", nargs=-1)
@click.option(
    "--where", multiple=True, metavar="FIELD=VALUE", callback=options.pairs, help="Select by class, origin or tag."
)
@click.option("--input", metavar="TEXT", help="The new input.")
@click.option("--expected", metavar="TEXT", help="The new expected answer.")
@click.option("--replace", nargs=2, metavar="OLD NEW", help="Replace these words in each expected answer.")
@click.option("--append", metavar="TEXT", help="Add this to the end of each expected answer.")
@click.option("--class", "class_", metavar="CLASS", help="The new class.")
@click.option("--origin", metavar="generated|sampled", help="The new origin.")
@click.option("--adjudicated/--no-adjudicated", default=None, help="Whether a person settled the answer.")
@click.option("--source", "sources", multiple=True, metavar="QUOTE_OR_PATH", help="The new sources. Repeatable.")
@click.option(
    "--set",
    "others",
    multiple=True,
    metavar="FIELD=VALUE",
    callback=options.pairs,
    help="Set any field. FIELD= empties it. Repeatable.",
)
@click.option("--confirm", is_flag=True, help="Also mark the cases as right for today's docs, like `confirm`.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
@options.cause
@options.deciding
@options.in_suite
@reporting
@asking_about_personal_data
def edit(
    ids: tuple[str, ...],
    where: dict[str, str],
    others: dict[str, str],
    yes: bool,
    dry_run: bool,
    reason: str,
    cause: str | None,
    replace: tuple[str, str] | None,
    append: str | None,
    confirm: bool,
    personal_data: str | None,
    sources: tuple[str, ...],
    **fields: str | bool | None,
) -> "Result":
    """Change fields of cases, and record why.

    It shows the changes and asks first. With no terminal, --where needs --yes. Later imports keep the edit.

    Example: evalsuite edit g-17 --expected "90 days" --reason "New policy"
    """
    from evalsuite.model.errors import EvalsuiteError

    if unknown := where.keys() - _FILTERS.keys():
        raise click.BadParameter(f'"{min(unknown)}" is none of {", ".join(_FILTERS)}.', param_hint="--where")
    values: dict[str, object] = {name: value for name, value in fields.items() if value is not None}
    values.update(others)
    if sources:
        values["sources"] = list(sources)
    apply = partial(
        open_suite().edit,
        values,
        reason=reason,
        cause=cause,
        replace=replace,
        append=append,
        confirm=confirm,
        personal_data=personal_data,
    )
    selection: dict[str, Any] = {_FILTERS[name]: value for name, value in where.items()} | {"ids": ids, "all": True}
    if not (yes or dry_run) and (where or sys.stdin.isatty()):
        preview = apply(dry_run=True, **selection)
        if preview.changes:
            show(preview.model_copy(update={"files": [], "notes": []}), err=True)
            if not (sys.stdin.isatty() and click.confirm("Apply?", err=True)):
                advice = "" if sys.stdin.isatty() else " Pass --yes to apply this."
                raise EvalsuiteError(f"Nothing was changed.{advice}")
            selection = {"ids": [change.id for change in preview.changes]}  # exactly those that were shown
    return apply(dry_run=dry_run, **selection)


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--erase", is_flag=True, help="Leave only the id, in earlier decisions too. This cannot be undone.")
@options.cause
@options.deciding
@options.in_suite
@reporting
def remove(ids: tuple[str, ...], erase: bool, cause: str | None, **given: Unpack["Deciding"]) -> "Result":
    """Take wrong cases out, and record why. No import brings them back.

    Example: evalsuite remove g-17 --reason "The feature was dropped"
    """
    return open_suite().remove(ids, erase=erase, cause=cause, **given)


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@options.deciding
@options.in_suite
@reporting
def restore(ids: tuple[str, ...], **given: Unpack["Deciding"]) -> "Result":
    """Bring removed cases back.

    Example: evalsuite restore g-17 --reason "Removed by mistake"
    """
    return open_suite().restore(ids, **given)


@click.command()
@click.option(
    "--action",
    type=click.Choice(_ACTIONS),
    metavar="ACTION",
    help=f"Only one of {', '.join(_ACTIONS)}.",
)
@click.option("--class", "class_", metavar="CLASS", help="Only decisions about this class's cases.")
@click.option("--case", metavar="ID", help="Only decisions about this case.")
@options.in_suite
@reporting
def log(action: str | None, class_: str | None, case: str | None) -> "Result":
    """List the decisions, oldest first.

    Example: evalsuite log --case g-17
    """
    return open_suite().log(action=action, class_=class_, case=case)


@click.group("class")
def class_() -> None:
    """Rename or merge classes, with their settings and history.

    Example: evalsuite class rename perms access --reason "Clearer"
    """


@class_.command()
@click.argument("old")
@click.argument("new")
@options.deciding
@options.in_suite
@reporting
def rename(old: str, new: str, **given: Unpack["Deciding"]) -> "Result":
    """Give a class another name.

    Its settings, retirements and baselines go with it, and the old name stays as an alias.

    Example: evalsuite class rename perms access --reason "Clearer"
    """
    return options.open_suite().rename_class(old, new, **given)


@class_.command()
@click.argument("classes", metavar="CLASS...", nargs=-1, required=True)
@click.option("--into", metavar="CLASS", help="The class that they become part of. Default: the last one named.")
@options.deciding
@options.in_suite
@reporting
def merge(classes: tuple[str, ...], into: str | None, **given: Unpack["Deciding"]) -> "Result":
    """Make several classes one.

    It gets the strictest of their settings, and their retirements and baselines. The old names stay as aliases.

    Example: evalsuite class merge complaint rant --into feedback --reason "One is enough"
    """
    return options.open_suite().merge_classes(classes, into=into or classes[-1], **given)


@click.command()
@click.argument("ids", metavar="[ID...]", nargs=-1)
@click.option(
    "--keep",
    multiple=True,
    metavar="FILE[:LINE]",
    help="Where copies of a case differ, keep the one in this file. Repeatable.",
)
@options.deciding
@options.in_suite
@reporting
def reconcile(ids: tuple[str, ...], keep: tuple[str, ...], **given: Unpack["Deciding"]) -> "Result":
    """Tidy the files after a merge, or after turning store_text off.

    It leaves one line for each case, takes out erased text that a merge brought back, and replaces the text of real
    cases by hashes if store_text is false. With ids, --keep applies to those cases only.

    Example: evalsuite reconcile --reason "Merged Ann's labels"
    """
    return open_suite().reconcile(ids, keep=keep, **given)


COMMANDS = (init, import_, cases, export, edit, remove, restore, log, class_, reconcile)
