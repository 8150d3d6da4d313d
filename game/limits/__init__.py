"""Every limit on what a client may do, each well above real play. docs/programming/limits.md lists them."""
