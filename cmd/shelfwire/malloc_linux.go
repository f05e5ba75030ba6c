package main

// Goroutines call SQLite from whichever thread they are on, and glibc would give each thread
// a heap of its own, which keeps what SQLite has freed. SQLite allocates under one lock anyway.

/*
#include <malloc.h>

static void share_one_heap(void) {
#ifdef M_ARENA_MAX
	mallopt(M_ARENA_MAX, 1);
#endif
}
*/
import "C"

func init() { C.share_one_heap() }
