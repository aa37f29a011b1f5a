weights: {total: 6, subtasks: 3, function: 1}
overrides:
  Ann Example: {function: 0.5, note: shown in the lab}
