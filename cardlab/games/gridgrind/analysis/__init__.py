"""What a simulation of GridGrind can be asked."""
