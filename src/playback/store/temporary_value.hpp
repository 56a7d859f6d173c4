#pragma once

#include "playback/store/storage.hpp"

namespace twixt::detail {

// A value that lasts for one call, unless it is swapped into a record.
class TemporaryValue {
 public:
  // Empty for want of memory.
  TemporaryValue(Storage& storage, Type type, const void* seed, Index owner = none)
      : storage_(storage), type_(type), is_made_(storage.store(value_, type, seed, owner)) {}
  TemporaryValue(const TemporaryValue&) = delete;
  TemporaryValue& operator=(const TemporaryValue&) = delete;
  ~TemporaryValue() { storage_.drop(value_, type_.ops->object); }

  explicit operator bool() const { return is_made_; }
  void* get() const { return storage_.get(value_, type_); }
  void swap(StoredValue& other) { std::swap(value_, other); }

 private:
  Storage& storage_;
  Type type_;
  StoredValue value_{};
  bool is_made_;
};

}  // namespace twixt::detail
