"""`firephase ruleset`."""

from pathlib import Path

import click

from firephase import load_ruleset
from firephase.files.writing import write_file
from firephase.locales import _
from firephase.plain import plain
from firephase_client.cli.commands.shot import scale_meant, scale_option
from firephase_client.cli.options import lang_option
from firephase_client.consent import require_new
from firephase_client.reports.columns import show
from firephase_client.reports.shot import sheet_lines
from firephase_client.user.shelf import open_ruleset


@click.command()
@click.argument(
    "file",
    required=False,
    type=click.Path(path_type=Path),
    help="Where to write the copy. With --sheet, a ruleset to print.",
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@click.option("--sheet", "as_sheet", is_flag=True, help="Print the tables as a reference sheet.")
@scale_option
@lang_option
def ruleset(file: Path | None, force: bool, as_sheet: bool, scale: str | None) -> None:
    """Copy the built-in ruleset to edit, or print a reference sheet.

    Pass the copy to other commands with --rules.

    \b
    Example:
      firephase ruleset book.toml
    """
    if as_sheet:
        show(
            sheet_lines(
                open_ruleset(file) or load_ruleset(), None if scale is None else scale_meant(scale)
            )
        )
        return
    if file is None or scale is not None:
        raise click.UsageError(
            _("Name a FILE to write, or ask for the --sheet. Only a sheet has a --scale.")
        )
    if not force:
        require_new(file)
    write_file(file, load_ruleset().source.encode())
    words = _("Wrote {file}. Edit its tables, then pass it with --rules {file}")
    show([words.format(file=plain(str(file)))])
