#include "ir/text/scan.h"
