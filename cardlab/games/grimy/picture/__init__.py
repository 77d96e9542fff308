"""How Grimy looks."""
