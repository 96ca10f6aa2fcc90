from tests.ui.seated import seat

__all__ = ["seat"]
