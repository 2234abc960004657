# Only compiled code can call this module: see _descent.pxd.
