"""The `evalsuite` group, and the one place where errors become exit codes."""

import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from evalsuite.api.suite import Suite

BAD_INPUT, BUG, INTERRUPTED = 2, 4, 130


@dataclass
class Globals:
    """Options that any command may be given."""

    folder: Path
    as_of: str | None = None
    corpus: str | None = None
    by: str | None = None
    suite: "Suite | None" = None  # once a command has opened it


class Root(click.Group):
    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self._sections: dict[str, list[click.Command]] = {}

    def add_section(self, title: str, commands: list[click.Command]) -> None:
        self._sections[title] = commands
        for command in commands:
            self.add_command(command)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        widest = max(map(len, self.commands))
        for title, commands in self._sections.items():
            with formatter.section(title):
                for command in commands:
                    summary = (command.help or "").strip().partition("\n")[0]
                    formatter.write_dl([(str(command.name).ljust(widest), summary)])
                    example = (command.help or "").rpartition("Example:")[2].strip().partition("\n")[0]
                    formatter.write(f"{'':{widest + 4}}{example}\n")

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except (KeyboardInterrupt, click.Abort):  # click would exit 1, which means that a gate failed
            ctx.exit(INTERRUPTED)
        except Exception as error:
            from evalsuite.model.errors import EvalsuiteError
            from evalsuite.model.wording import inert

            if isinstance(error, EvalsuiteError):
                message, code = f"Error: {error}", BAD_INPUT
            elif isinstance(error, OSError):
                message, code = f"Error: {error.filename or 'output'}: {error.strerror or error}.", BAD_INPUT
            else:
                message, code = f"{traceback.format_exc()}\nThis is a bug in evalsuite. Please report it.", BUG
            click.echo(inert(message), err=True)
            ctx.exit(code)


@click.group(cls=Root, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "-C",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=".",
    metavar="DIR",
    help="Look for the suite from DIR. File arguments stay relative to where you are.",
)
@click.option("--as-of", hidden=True)
@click.option("--corpus", hidden=True)
@click.version_option(package_name="evalsuite")
@click.pass_context
def cli(ctx: click.Context, folder: Path, as_of: str | None, corpus: str | None) -> None:
    """Keep an LLM or RAG eval suite honest.

    New here? Run `evalsuite demo`, or `evalsuite compare old.csv new.csv` on two result files.

    Exit codes: 0 done or passed, 1 a gate failed, 2 bad input or refused, 3 inconclusive, 4 a bug.

    \b
    Shell completion, also with zsh_source or fish_source:
      eval "$(_EVALSUITE_COMPLETE=bash_source evalsuite)"
    """
    ctx.obj = Globals(folder, as_of, corpus)
