"""Where and when jobs run: the queue, and this machine or a cluster."""
