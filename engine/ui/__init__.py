"""The front ends: the prompt, plain lines and JSON lines."""
