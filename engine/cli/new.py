"""`horrorcraft new` and `schema`: the files that an author starts with."""

from argparse import Namespace
from pathlib import Path

from engine.adventure.source.files import MAIN_FILE
from engine.authoring.starter import SCHEMA_FILE, schema_text, starter
from engine.cli.output import deliver
from engine.cli.rulebooks import chosen_rules
from engine.cli.streams import for_shell
from engine.core.faults import Fault, FileFault, WrongCall
from engine.core.text import capital, harmless, slug
from engine.rules.catalogue import CATALOGUE
from engine.session.writing import Kind, portable_name, real_path, write_file


def run(arguments: Namespace) -> None:
    # In `new --rules resolve NAME`, the flag has taken the name as well.
    if arguments.name is None and len(arguments.rules or ()) > 1:
        arguments.name = arguments.rules.pop()
    if arguments.name is None:
        raise WrongCall("name the new adventure, as in: horrorcraft new my-story")
    rules, path = chosen_rules(arguments.rules), Path(arguments.name)
    single = path.suffix == ".toml"
    main = path if single else path / MAIN_FILE
    name = path.stem if single else real_path(path).name
    # Editors disagree on how a space or a '%' is written in the #:schema line, so it has none.
    beside = portable_name(f"{slug(name) or 'adventure'}.schema.json")
    schema_file = main.with_name(beside if single else SCHEMA_FILE)
    text = starter(capital(name.replace("-", " ").replace("_", " ")), rules)
    for file in (main, schema_file):
        if file.exists() or file.is_symlink():
            raise FileFault(Fault("this already exists, and is left as it is", str(file)))
    write_file(schema_file, schema_text(rules.modules[1:]))
    write_file(main, text.replace(SCHEMA_FILE, schema_file.name, 1))
    quoted = for_shell(str(path))
    print(harmless(f"Made {main}. Edit it, and then:"))
    print(harmless(f"  horrorcraft check {quoted}\n  horrorcraft play {quoted}"))


def schema(arguments: Namespace) -> None:
    modules = chosen_rules(arguments.rules).modules[1:] if arguments.rules else CATALOGUE.modules()
    deliver(schema_text(modules), arguments.output, Kind.SCHEMA, arguments.overwrite)
