cimport cython
from libc.stdint cimport uint64_t

from roundel.regions._floats cimport Box, Point
from roundel.regions._pieces cimport Contact


cdef enum Container:
    NONE
    BOX
    DISC
    SHAPE

cdef enum:
    MOST_CONTACTS = 16


@cython.final
cdef class Walls:
    cdef Container container
    cdef Box box
    cdef Point middle
    cdef double radius, unit
    cdef readonly double error
    cdef tuple regions
    cdef object pointers, corners
    cdef void** shapes  # the container if it is a SHAPE, then the obstacles
    cdef int shape_count
    cdef Point* tiles
    cdef Point tile_size
    cdef int tile_count

    cdef double gap(self, double x, double y, double limit) noexcept nogil
    cdef int contacts(self, double x, double y, double reach, Contact* found) noexcept nogil
    cdef Contact nearest(self, double x, double y, double reach) noexcept nogil
    cdef Point sample(self, uint64_t* state, double inset) noexcept nogil
