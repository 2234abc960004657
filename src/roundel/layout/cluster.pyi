# Only compiled code can call this module: see cluster.pxd.
