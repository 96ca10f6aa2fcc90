"""An author's tools: check, the deep check, playtest, maps, the starter and the schema."""
