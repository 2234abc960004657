# Only compiled code can call this module: see _box_grid.pxd.
