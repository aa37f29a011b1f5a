"""Takes problems from the browser extension Competitive Companion: `judge listen`."""
