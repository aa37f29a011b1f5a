"""Where and when jobs run: the queue, the store's reuse, and this machine or a cluster."""
