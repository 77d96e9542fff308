"""House rules: a few lines of a user's own, added to a game. docs/house-rules.md says how to write one."""
