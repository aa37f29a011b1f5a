id: round
name: Test Round
problems: [total, echo]
languages: [python]
scoring: subtasks
duration: 5h
freeze: 1h
