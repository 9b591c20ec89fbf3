#include "base/this_thread.h"

_Thread_local char xn_thread_marker;
