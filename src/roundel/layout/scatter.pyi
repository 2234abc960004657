# Only compiled code can call this module: see scatter.pxd.
