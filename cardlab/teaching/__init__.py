"""Tables for people, lessons, practice and the coach: state and drawing, with no Jupyter and no Polars."""
