python:
  flags: -O
shell:
  extensions: [.sh]
  run: sh {entry}
