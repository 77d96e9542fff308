"""What a simulation of Grimy can be asked."""
