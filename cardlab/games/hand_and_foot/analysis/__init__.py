"""What a simulation of Hand and Foot can be asked."""
