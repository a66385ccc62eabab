// What every check includes, so that it is parsed once.
#include "harness.h"
#include "on_device.h"
