"""`horrorcraft odds`. Each roll is a function in some rules, whose parameters are its arguments."""

from argparse import ArgumentParser, Namespace
from inspect import Parameter, getdoc, signature
from shutil import get_terminal_size
from typing import Any, get_args

from engine.authoring.odds import calculators
from engine.cli.flags import between
from engine.ui.odds_text import odds_text


def arguments(parser: ArgumentParser) -> None:
    rolls = parser.add_subparsers(dest="roll", metavar="ROLL", required=True)
    for name, calculator in calculators().items():
        summary = getdoc(calculator) or ""
        command = rolls.add_parser(
            name, help=summary.replace("%", "%%"), description=summary, allow_abbrev=False
        )
        command.set_defaults(calculator=calculator)
        for parameter in signature(calculator, eval_str=True).parameters.values():
            _add_argument(command, parameter)


def _add_argument(command: ArgumentParser, parameter: Parameter) -> None:
    name, about = parameter.name, get_args(parameter.annotation)[1]
    optional = parameter.default is not parameter.empty
    is_flag = parameter.kind is parameter.KEYWORD_ONLY
    terms: dict[str, Any] = {
        "type": str if about.high is None else between(about.low, about.high),
        "default": parameter.default if optional else (),
        "metavar": about.metavar or ("N" if is_flag else name.upper()),
        "help": about.help.replace("%", "%%"),
    }
    # The prefix keeps a parameter's name apart from the command line's own, such as `roll`.
    if is_flag:
        flag = f"--{name.replace('_', '-')}"
        command.add_argument(flag, dest=f"odds_{name}", required=not optional, **terms)
    else:
        many = "*" if parameter.kind is parameter.VAR_POSITIONAL else "?" if optional else None
        command.add_argument(f"odds_{name}", nargs=many, **terms)


def run(arguments: Namespace) -> None:
    call = signature(arguments.calculator).bind_partial()
    for name in call.signature.parameters:
        call.arguments[name] = getattr(arguments, f"odds_{name}")
    print(odds_text(arguments.calculator(*call.args, **call.kwargs), get_terminal_size().columns))
