"""`horrorcraft new`"""

from argparse import Namespace
from pathlib import Path

from engine.adventure.source.files import MAIN_FILE
from engine.authoring.starter import SCHEMA_FILE, schema_text, starter
from engine.cli.rulebooks import chosen_rules
from engine.cli.streams import for_shell
from engine.core.faults import Fault, FileFault, WrongCall
from engine.core.text import capital, harmless, slug
from engine.session.writing import portable_name, real_path, write_file


def run(arguments: Namespace) -> int:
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
    schema = main.with_name(beside if single else SCHEMA_FILE)
    text = starter(capital(name.replace("-", " ").replace("_", " ")), rules)
    for file in (main, schema):
        if file.exists() or file.is_symlink():
            raise FileFault(Fault("this already exists, and is left as it is", str(file)))
    write_file(schema, schema_text(rules))
    write_file(main, text.replace(SCHEMA_FILE, schema.name, 1))
    quoted = for_shell(str(path))
    print(harmless(f"Made {main}. Edit it, and then:"))
    print(harmless(f"  horrorcraft check {quoted}\n  horrorcraft play {quoted}"))
    return 0
