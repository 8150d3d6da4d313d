"""The messages of the protocol, and the one service that answers them for both transports."""
