"""The signals that ask a process to stop, of those that this platform has. Ctrl-C is first."""

import signal

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
