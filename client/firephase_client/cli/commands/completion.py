"""`firephase completion`."""

import click
from click.shell_completion import shell_complete


@click.command(epilog='Example, for ~/.bashrc: eval "$(firephase completion bash)"')
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that teaches a shell to complete these commands."""
    app = click.get_current_context().find_root().command
    shell_complete(app, {}, "firephase", "_FIREPHASE_COMPLETE", f"{shell}_source")
