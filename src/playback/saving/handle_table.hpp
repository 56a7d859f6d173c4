#pragma once

#include <vector>

#include "playback/saving/description.hpp"
#include "playback/store/records.hpp"

namespace twixt::detail {

// The Handles that an Animator will give out.
struct HandleTable {
  // In order. One whose generation is UINT32_MAX is never used again.
  std::vector<saving::SavedHandle> next;
  std::uint32_t first_generation = 1;

  // No dead animation may still hold its record.
  static HandleTable of(const Records& records) {
    HandleTable table{{}, records.first_generation_};
    records.unpoison_pages();
    for (Index index = records.first_free_; index != none; index = records[index].next_claim)
      table.next.push_back({index, records[index].generation});
    if constexpr (poisons) records.poison_free_records();
    for (Index index = 0; index < records.used(); ++index) {
      if (!records[index].alive() && records[index].generation == UINT32_MAX)
        table.next.push_back({index, UINT32_MAX});
    }
    return table;
  }

  // None of the records may be in use. The slots must be all from 0 up, and there must be room for them.
  void put_into(Records& records) const {
    records.unpoison_pages();
    records.first_generation_ = first_generation;
    records.used_ = static_cast<Index>(next.size());
    records.taken_ = next.size();
    records.first_free_ = none;
    for (std::size_t left = next.size(); left > 0; --left) {
      const saving::SavedHandle& handle = next[left - 1];
      Record& record = records[handle.slot];
      record.index = handle.slot;
      record.generation = handle.generation;
      records.release(record);
    }
    if constexpr (poisons) records.poison_free_records();
  }
};

}  // namespace twixt::detail
