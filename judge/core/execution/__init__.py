"""Carries out one job: compiles, runs and checks, through the sandbox."""
