# Only compiled code can call this module: see chain.pxd.
