"""Training the `hard` bot. It needs the `train` extra."""
