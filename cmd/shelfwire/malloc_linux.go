package main

// SQLite takes one lock around every allocation, to keep statistics that nothing reads, and an
// import and its indexing then spend a fifth of their time on that lock. The driver has no option
// for it but a build flag. And goroutines call SQLite from whichever thread they are on, so glibc
// would make eight heaps for each core, each keeping what SQLite has freed.

/*
#include <malloc.h>

extern int sqlite3_config(int, ...) __attribute__((weak));
#define SQLITE_CONFIG_MEMSTATUS 9

static void tune_allocation(int heaps) {
	sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
#ifdef M_ARENA_MAX
	mallopt(M_ARENA_MAX, heaps);
#endif
}
*/
import "C"

import "runtime"

func init() { C.tune_allocation(C.int(2 * runtime.GOMAXPROCS(0))) }
