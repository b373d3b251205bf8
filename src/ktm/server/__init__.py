"""HTTP and WebSocket: parse, authorise, apply to the table, store, send."""
