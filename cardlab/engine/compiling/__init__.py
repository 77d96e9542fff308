"""How rules become machine code. Numba is imported nowhere else, and only when a loop is first wanted."""
