#pragma once

#include <twixt/detail/config.hpp>

#include <exception>

namespace twixt::detail {

// Lets a loop over the user's functions reach them all, though some throw. The first exception is thrown
// again at the end, and the others are lost.
class FirstException {
 public:
  // False if it threw.
  template <class Run>
  TWIXT_INLINE bool attempt(Run run) {
#if defined(__cpp_exceptions)
    try {
      run();
    } catch (...) {
      if (!first_) first_ = std::current_exception();
      return false;
    }
#else
    run();
#endif
    return true;
  }

  void rethrow() const {
    if (first_) std::rethrow_exception(first_);
  }

 private:
  std::exception_ptr first_;
};

}  // namespace twixt::detail
