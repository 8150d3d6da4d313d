"""The only code that touches Daphne, Twisted or Autobahn. It uses their internals, so they are capped."""
