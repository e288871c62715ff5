"""What runs on the server's thread. It reaches the table only through `LoopCalls`."""
