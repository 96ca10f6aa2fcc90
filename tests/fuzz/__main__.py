"""python -m tests.fuzz TARGET SECONDS FOLDER: fuzz with atheris, and keep one input for each fault."""

import os
import signal
import sys
import traceback
from pathlib import Path

import atheris  # type: ignore[import-untyped]

_PATIENCE = 5


class TooSlow(BaseException):
    pass


def _give_up(number: int, frame: object) -> None:
    raise TooSlow


def main(name: str, seconds: str, where: str) -> None:
    folder = Path(where)
    corpus = folder / name
    corpus.mkdir(parents=True, exist_ok=True)
    os.environ["HORRORCRAFT_HOME"] = str(folder / "home")
    with atheris.instrument_imports(include=["engine"]):
        from tests.fuzz import targets

        for number, example in enumerate(targets.examples(name)):
            (corpus / f"example-{number}").write_bytes(example)
        # Loading these now has the rule modules instrumented too.
        for rules in targets.PAIRINGS:
            targets.starter_text(rules)

    def attempt(data: bytes) -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, _PATIENCE)
        try:
            targets.TARGETS[name](data)
        except (Exception, TooSlow) as error:
            last = traceback.extract_tb(error.__traceback__)[-1 - isinstance(error, TooSlow)]
            stem = f"{name}-{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
            if not (folder / f"{stem}.log").exists():
                print(f"Fault: {folder / stem}.log")
                (folder / f"{stem}.log").write_text(traceback.format_exc(), "utf-8", "replace")
                (folder / f"{stem}.txt").write_text(targets.latest[0], "utf-8", "replace")
                (folder / f"{stem}.bin").write_bytes(data)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    signal.signal(signal.SIGVTALRM, _give_up)
    flags = [f"-max_total_time={seconds}", f"-artifact_prefix={folder}/", "-verbosity=0"]
    atheris.Setup([sys.argv[0], str(corpus), "-print_final_stats=1", *flags], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
