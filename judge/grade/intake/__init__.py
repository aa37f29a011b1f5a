"""Works out who sent what for which problem. `sorting` does it, with the help of the others."""
