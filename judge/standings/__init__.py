"""Best attempts, the best score on each subtask, and ranks: the same for a class and a contest."""
