"""Makes numbers, graphs and words. It knows nothing of formats."""
