"""What goes to the players: exports, slips and the list of evenings."""

from pathlib import Path

import click

from prop.cli.options import with_setup
from prop.cli.party.new_file import new_file, warn_if_misnamed
from prop.cli.shared import as_json, ask, print_json, report
from prop.config import Setup
from prop.text.history import count


@click.command()
@click.option("--copied", metavar="NAME", help="Tick this character's slip as copied.")
@with_setup
def slips(setup: Setup, copied: str | None) -> None:
    """List what each player has yet to copy to their own sheet."""
    if copied is not None:
        report(ask(setup, "slips/copied", name=copied))
    elif found := ask(setup, "slips")["slips"]:
        click.echo("\n".join(slip["text"] for slip in found))
    else:
        click.echo("Every player's sheet is up to date.", err=True)


@click.command()
@click.option(
    "--format",
    "kind",
    type=click.Choice(["summary", "csv", "json"], case_sensitive=False),
    default="summary",
    help="A summary of changes for a group chat (the default), the sheets, or the history.",
)
@click.option("--since", type=int, metavar="ENTRY", help="Only what came after this entry.")
@click.option("--evening", is_flag=True, help="Only the last evening that had play.")
@click.option("--evening-id", type=int, metavar="ID", help="Only this one of `party evenings`.")
@click.option(
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Save it as this new file. Excel reads the accents of a CSV saved so.",
)
@with_setup
def export(
    setup: Setup,
    kind: str,
    since: int | None,
    evening: bool,
    evening_id: int | None,
    output: Path | None,
) -> None:
    """Write the changes, the sheets or the history to standard output."""
    span = {"since": since, "evening": evening, "evening_id": evening_id}
    text = ask(setup, "export", format=kind, **span)["text"]
    if output:  # Excel takes a CSV for UTF-8 only if it starts with a byte order mark
        with new_file(output) as file:
            file.write(text.encode("utf-8-sig" if kind == "csv" else "utf-8"))
        warn_if_misnamed(output, kind, "For a spreadsheet, use --format csv and a name in .csv.")
    else:
        click.echo(text, nl=False)


@click.command()
@as_json
@with_setup
def evenings(setup: Setup, as_json: bool) -> None:
    """List the evenings that had play, newest first, each with its id for `party export`."""
    listed = ask(setup, "evenings")["evenings"]
    if as_json:
        print_json(listed)
    elif not listed:
        click.echo("Nothing has been played yet.", err=True)
    else:
        for each in listed:
            played = f"{count(each['duels'], 'duel')}, {count(each['contests'], 'contest')}"
            click.echo(f"{each['id']:>{len(str(listed[0]['id']))}}  {each['date']}  {played}")
