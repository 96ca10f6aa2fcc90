"""The prompt: styled text in the terminal's own scrollback, with the question live beneath it."""
