"""Works out who sent what for which problem, from a folder or zip as it arrives."""
