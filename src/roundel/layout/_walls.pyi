# Only compiled code can call this module: see _walls.pxd.
