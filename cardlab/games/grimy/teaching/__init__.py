"""How Grimy is taught."""
