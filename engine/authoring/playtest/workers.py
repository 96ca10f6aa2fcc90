"""Sharing a playtest's games among processes. None of them outlives the playtest.

Each worker has a pipe. It answers a batch of game numbers with the tally of those games.
A game depends only on its number, so the sum is the same however the batches fall.
"""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from time import perf_counter
from typing import Any

from engine.adventure.model import Adventure
from engine.authoring.playtest.playtester import Playtester, PlaytestPlan
from engine.authoring.playtest.tally import Tally
from engine.core.faults import Fault, FileFault, WrongCall
from engine.core.stop_signals import STOPS
from engine.session.shelf import load_texts

# Is told how many games have been played so far.
Progress = Callable[[int], None]
# Windows can wait on at most 63 handles.
MOST_JOBS = 60
_LARGEST_BATCH = 100


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(
    adventure: Adventure, plan: PlaytestPlan, jobs: int, progress: Progress = lambda done: None
) -> tuple[Tally, float]:
    """Gives the counts, and the seconds that the games took once the adventure was loaded."""
    jobs = min(jobs, plan.runs, MOST_JOBS)
    size = min(plan.runs // (50 * jobs) + 1, _LARGEST_BATCH)
    batches = (range(at, min(at + size, plan.runs)) for at in range(0, plan.runs, size))
    # The adventure will not become garbage, so the collector need not keep walking it.
    gc.freeze()
    try:
        if jobs > 1:
            with _workers(adventure, plan, jobs) as pipes:
                return _share_out(pipes, batches, plan.runs, progress)
        tester, began = Playtester(adventure, plan), perf_counter()
        for batch in batches:
            tester.play(batch)
            progress(batch.stop)
        return tester.tally, perf_counter() - began
    finally:
        gc.unfreeze()


def _share_out(
    pipes: list[Any], batches: Iterator[range], runs: int, progress: Progress
) -> tuple[Tally, float]:
    tally, began = Tally(), perf_counter()
    # Each has one batch in hand and one waiting, so that it never stands idle.
    wanting = pipes * 2
    while tally.lengths.total() < runs:
        for pipe, batch in zip(wanting, batches, strict=False):
            _tell(pipe, batch)
        for pipe in (wanting := wait(pipes)):
            tally.add(_hear(pipe))
        progress(tally.lengths.total())
    return tally, perf_counter() - began


def _tell(pipe: Any, message: object) -> None:
    # If the worker has gone, that is found when it is next listened to.
    with suppress(OSError):
        pipe.send(message)


def _hear(pipe: Any) -> Any:
    try:
        answer = pipe.recv()
    except (EOFError, OSError):
        message = "a playtest process was stopped from outside, perhaps for lack of memory"
        raise FileFault(Fault(f"horrorcraft: {message}; try fewer --jobs")) from None
    if isinstance(answer, WrongCall):
        raise answer
    return answer


@contextmanager
def _workers(adventure: Adventure, plan: PlaytestPlan, jobs: int) -> Iterator[list[Any]]:
    # An adventure cannot be pickled. A forked worker has it already, and any other loads it.
    forks = multiprocessing.get_start_method() == "fork"
    pipes, workers = [], []
    try:
        with _stops_held(forks):
            for _ in range(jobs):
                ours, theirs = multiprocessing.Pipe()
                arguments = (theirs, adventure if forks else None, plan)
                worker = multiprocessing.Process(target=_work, args=arguments, daemon=True)
                worker.start()
                theirs.close()
                pipes.append(ours)
                workers.append(worker)
        for pipe in pipes:
            _tell(pipe, None if forks else adventure.sources.texts)
        for pipe in pipes:
            _hear(pipe)
        yield pipes
    finally:
        for worker in workers:
            worker.kill()
        for worker, pipe in zip(workers, pipes, strict=False):
            worker.join()
            pipe.close()


@contextmanager
def _stops_held(forks: bool) -> Iterator[None]:
    """A new process inherits the hold, so Ctrl-C cannot reach it before it is ready."""
    if sys.platform == "win32":
        yield
        return
    if not forks:
        # Starting this lifts any hold, so it goes first.
        resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(pipe: Any, adventure: Adventure | None, plan: PlaytestPlan) -> None:
    # Stopping is left to the parent. If that dies without a word, so does the worker.
    for stop in STOPS:
        signal.signal(stop, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def orders() -> Any:
        if parent.sentinel in wait([pipe, parent.sentinel]):
            raise EOFError
        return pipe.recv()

    with suppress(EOFError, OSError):
        texts = orders()
        tester = Playtester(adventure or load_texts(texts), plan)
        gc.freeze()
        pipe.send("ready")
        while True:
            tester.tally = Tally()
            try:
                tester.play(orders())
                pipe.send(tester.tally)
            except WrongCall as error:
                pipe.send(error)
