import click

from prop.cli.options import with_setup
from prop.config import Setup
from prop.config.reading import EXAMPLE


@click.command()
@click.option("--check", is_flag=True, help="Check the config in use, and say where it is.")
@with_setup
def config(setup: Setup, check: bool) -> None:
    """Print a commented config, with every default."""
    if not check:
        click.echo(EXAMPLE.read_text(encoding="utf-8"), nl=False)
        return
    click.echo(f"Config: {setup.config_path or 'none, so the defaults stand'}")
    click.echo(f"Data:   {setup.data}")
