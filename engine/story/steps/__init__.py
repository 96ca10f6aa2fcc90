"""Running a step: its parts, its calls and gotos, and the choices that it offers."""
