# Only compiled code can call this module: see _springs.pxd.
