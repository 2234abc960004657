# Only compiled code can call this module: see _board.pxd.
