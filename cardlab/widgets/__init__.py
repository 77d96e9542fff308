"""The Jupyter hosts of what `drawing` and `teaching` draw, the controls and the workbench."""
