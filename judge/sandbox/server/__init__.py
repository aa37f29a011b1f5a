"""The fork server: a small process that starts, watches and ends one program at a time.

A child's peak memory starts at its parent's size, and a fork costs in proportion to it.
So this code runs in a process of its own, and imports as little as it can.
"""
