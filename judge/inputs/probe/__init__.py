"""Finds how far a value can go before a validator refuses it."""
