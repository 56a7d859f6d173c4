// The system headers that tests include; see standard.hpp.
#ifndef TWIXT_PRECOMPILED_GTEST_HPP
#define TWIXT_PRECOMPILED_GTEST_HPP

#include <gmock/gmock.h>

#include "standard.hpp"

#endif
