"""The Jupyter hosts of what `drawing` and `teaching` draw, and the Plotly charts."""
