"""Every limit on what a client may do, each well above real play. docs/protocol.md lists them."""
