"""Options that commands share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from evalsuite.cli.base.root import Globals

if TYPE_CHECKING:
    from evalsuite.api.suite import Suite

Command = Callable[..., Any]


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several options as one decorator."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def current() -> Globals:
    """The global options of the running command."""
    found: Globals = click.get_current_context().obj
    return found


def _remember(ctx: click.Context, parameter: click.Parameter, value: str | None) -> None:
    if value is not None:
        setattr(ctx.obj, str(parameter.name), value)


def _global(name: str, metavar: str, help: str) -> Callable[[Command], Command]:
    return click.option(name, metavar=metavar, help=help, expose_value=False, callback=_remember)


def _decode_as(ctx: click.Context, parameter: click.Parameter, name: str | None) -> None:
    if name is not None:
        from evalsuite.formats.tables.files import table_encoding

        ctx.with_resource(table_encoding(name))


def pairs(ctx: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    """A repeated NAME=VALUE option as a mapping."""
    if bad := [value for value in values if "=" not in value]:
        raise click.BadParameter(f'"{bad[0]}" should be {parameter.metavar}.')
    found = {name.strip(): text for name, _, text in (value.partition("=") for value in values)}
    if len(found) < len(values):
        raise click.BadParameter("a field is given twice.")
    return found


def open_suite() -> "Suite":
    """The suite that the global options point to."""
    from evalsuite.api.suite import Suite

    given = current()
    given.suite = Suite.open(given.folder, as_of=given.as_of, corpus=given.corpus, by=given.by)
    return given.suite


def suite_or_files(no_suite: bool) -> "Suite":
    """The suite if there is one and it is wanted, else one whose methods go by their files alone."""
    from evalsuite.api.suite import Suite
    from evalsuite.store.layout import find_root

    return Suite(None) if no_suite or not find_root(current().folder) else open_suite()


in_suite = together(
    _global("--as-of", "DATE", "Act as if today were DATE, and hide later cases, runs and decisions."),
    _global("--corpus", "PATH", "Use this docs folder, not the one in evalsuite.yaml."),
)
dry_run = click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing.")
by = _global("--by", "NAME", "Who decides. Default: $EVALSUITE_USER, else git's user.name.")
deciding = together(click.option("--reason", required=True, help="Why, for the record."), by, dry_run)
cause = click.option("--cause", metavar="CAUSE", help="One of generator-error, docs-moved and policy-changed.")
may_decide = together(click.option("--reason", help="A remark for the record."), by, dry_run)

selecting = together(
    click.option("--class", "classes", multiple=True, metavar="CLASS", help="Only this class. Repeatable."),
    click.option("--origin", metavar="generated|sampled", help="Only generated cases, or only real ones."),
    click.option("--tag", "tags", multiple=True, metavar="TAG", help="Only cases with this tag. Repeatable."),
    click.option("--id", "ids", multiple=True, metavar="ID", help="Only this case. Repeatable."),
    click.option(
        "--adjudicated/--no-adjudicated",
        default=None,
        help="Only real cases whose answer a person has settled, or has not.",
    ),
    click.option("--all", is_flag=True, help="Include retired cases."),
)
encoding = click.option(
    "--encoding",
    metavar="NAME",
    expose_value=False,
    callback=_decode_as,
    help="The files' encoding, if it is not UTF-8.",
)
reading_tables = together(
    encoding,
    click.option(
        "--from", "format", metavar="FORMAT", help="A file format or a tool. Default: recognised from the content."
    ),
    click.option(
        "--map", "mapping", multiple=True, metavar="FIELD=COLUMN", callback=pairs, help="Read a field from this column."
    ),
)
reading_results = together(
    reading_tables,
    click.option(
        "--metric",
        metavar="NAME",
        help="The primary metric: a column or scorer. "
        "Give several names, such as acc,exact_match, to use whichever one each file has.",
    ),
    click.option(
        "--threshold",
        type=float,
        metavar="X",
        help="Turn a score into pass or fail at X. Without it, mean scores are compared.",
    ),
    click.option(
        "--range",
        multiple=True,
        metavar="NAME=LOW:HIGH",
        help="A score's scale. Use NAME=ratio for a metric such as latency or cost. Repeatable.",
    ),
    click.option("--lower-is-better", multiple=True, metavar="NAME", help="This metric should fall. Repeatable."),
    click.option("--higher-is-better", multiple=True, metavar="NAME", help="This metric should rise. Repeatable."),
    click.option(
        "--pass", "pass_words", multiple=True, metavar="WORD", help="A verdict that passes. Any other word fails."
    ),
    click.option(
        "--variant",
        multiple=True,
        metavar="NAME",
        help="Which system to read, if a file has several providers, prompts, filters, models or tasks.",
    ),
)
retry = click.option(
    "--retry", multiple=True, metavar="FILE", help="Later results, which replace errors in the (candidate's) file."
)
subset = click.option("--subset", is_flag=True, help="The run was meant to cover only some of the suite's cases.")
guarding = together(
    click.option(
        "--guard",
        multiple=True,
        metavar="NAME[=MARGIN]",
        help="A metric that must not get worse, as in recall=2%. Repeatable.",
    ),
    click.option(
        "--within", multiple=True, metavar="NAME=X", help="Guard the share of cases within this limit. Repeatable."
    ),
)
judging_a_part = together(
    click.option("--class", "classes", multiple=True, metavar="CLASS", help="Count only this class. Repeatable."),
    click.option("--tag", "tags", multiple=True, metavar="TAG", help="Count only cases with this tag. Repeatable."),
)
finding_runs = together(
    click.option("--series", metavar="NAME", help="Look for recorded runs in this series only."),
    click.option("--no-suite", is_flag=True, help="Use only the files, even inside a suite."),
    reading_results,
    in_suite,
)


models = click.option(
    "--models/--no-models",
    default=None,
    help="Use local models, which need the models extra. Default: as in evalsuite.yaml.",
)
seed = click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", help="The random seed. Default: 0."
)
traffic = click.argument("traffic", metavar="[TRAFFIC...]", nargs=-1)
