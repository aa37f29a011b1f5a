"""Where jobs run, behind one interface: hand over a job, get its result."""
