"""What all games share. Private: the public names are those of `cardlab` and `cardlab.authoring`."""
