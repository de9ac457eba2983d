"""`firephase completion`."""

import click

from firephase_client.cli.common import app
from firephase_client.cli.display import lang_option


@app.command(epilog='Example, for ~/.bashrc: eval "$(firephase completion bash)"')
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@lang_option
def completion(shell: str) -> None:
    """Print the script that teaches a shell to complete these commands."""
    from click.shell_completion import shell_complete

    shell_complete(app, {}, "firephase", "_FIREPHASE_COMPLETE", f"{shell}_source")
