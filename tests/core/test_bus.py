import pytest

from engine.core.bus import Bus, Handlers, Wiring
from engine.core.events import Event, Request
from engine.core.faults import StoryFault


class Knock(Event):
    pass


class Echo(Event):
    pass


class Ask(Request):
    pass


def test_dispatch_is_depth_first_in_the_order_declared():
    handlers, heard = Handlers(), []
    handlers.hears(Knock)(lambda bus, _: (heard.append("first"), bus.emit(Echo())))
    handlers.hears(Knock)(lambda bus, _: heard.append("second"))
    handlers.hears(Echo)(lambda bus, _: heard.append("echo"))
    Bus(Wiring([handlers])).emit(Knock())
    assert heard == ["first", "echo", "second"]


def test_a_later_resolver_takes_a_request_over():
    system, module = Handlers(), Handlers()
    system.resolves(Ask)(lambda *_: "system")
    module.resolves(Ask)(lambda *_: "module")
    assert Bus(Wiring([system, module])).request(Ask()) == "module"


def test_a_cycle_of_events_is_named():
    handlers = Handlers()
    handlers.hears(Knock)(lambda bus, _: bus.emit(Echo()))
    handlers.hears(Echo)(lambda bus, _: bus.emit(Knock()))
    with pytest.raises(StoryFault, match=r"Knock -> Echo -> Knock|Echo -> Knock -> Echo"):
        Bus(Wiring([handlers])).emit(Knock())
