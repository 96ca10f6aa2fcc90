"""The commands at the prompt, in the order that `help` lists them."""

from engine.ui.commands import asides, exporting, keeping, looking, own
from engine.ui.commands.command import Command

__all__ = ["Command", "all_commands"]


def all_commands() -> dict[str, Command]:
    groups = [
        looking.COMMANDS,
        asides.COMMANDS,
        own.COMMANDS,
        exporting.COMMANDS,
        keeping.COMMANDS,
    ]
    return {command.name: command for group in groups for command in group}
