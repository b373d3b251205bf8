"""Scripts that end a page's socket as a locked phone does: with no word to either side."""

KEEP_SOCKETS = """
const Real = WebSocket;
window.WebSocket = class extends Real { constructor(url) { super(url); window.socket = this; } };
"""
DIE_SILENTLY = "socket.onmessage = socket.onclose = null; socket.send = () => {}; 0"
