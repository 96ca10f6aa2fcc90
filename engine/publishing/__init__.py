"""Adventures, the engine and a Python for the browser, written as one web page."""
