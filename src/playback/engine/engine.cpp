#include "playback/engine/engine.hpp"

#include <chrono>
#include <cstdio>
#include <string>

#include "playback/engine/prefetching.hpp"
#include "playback/engine/snapshots.hpp"

namespace twixt::detail {

namespace {

Kernel kernel_from(const AnimatorSettings& settings) {
  return settings.kernel != Kernel::automatic && kernel_supported(settings.kernel) ? settings.kernel
                                                                                   : fastest_kernel();
}

// From 1 to 2^31. The time tells an Animator from an earlier one at the same address.
std::uint32_t first_generation(const AnimatorSettings& settings, const void* address) {
  constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
  std::uint64_t bits = settings.identity;
  if (bits == 0) {
    bits = reinterpret_cast<std::uintptr_t>(address) * odd +
           static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
  }
  bits = (bits ^ bits >> 32) * odd;
  return static_cast<std::uint32_t>(bits >> 33) + 1;
}

}  // namespace

Engine::Engine(const AnimatorSettings& settings)
    : heap(settings.allocator),
      records(heap, first_generation(settings, this)),
      tables(heap, storage.arena, records, *kernels_for(kernel_from(settings))),
      on_error_(settings.on_error),
      kernel_(kernel_from(settings)),
      max_callbacks_(static_cast<std::uint32_t>(
          settings.max_callbacks > 0 ? settings.max_callbacks : AnimatorSettings{}.max_callbacks)) {
  if (!kernel_supported(settings.kernel))
    refuse("Animator", "this build or this CPU does not have the kernel that was asked for");
  if (settings.max_callbacks < 1) refuse("Animator", "max_callbacks must be at least 1");
  if (!settings.allocator.allocate != !settings.allocator.deallocate) {
    refuse("Animator", "the allocator needs both of its functions");
  }
  if (!history.reserve(settings.history)) refuse("Animator", "there is no memory for its history");
  if (settings.capacity > 0 && !reserve(settings.capacity))
    refuse("Animator", "there is no memory for its capacity");
}

// The destructors of the user's objects may still call in, so if there are any, everything ends in the usual
// way.
Engine::~Engine() {
  closing_ = true;
  if (!storage.objects.empty()) {
    Endings endings(*this);
    endings.list_ = std::exchange(deferred_, {});
    for (Index index = 0; index < records.used(); ++index) {
      if (!records[index].alive()) continue;
      records[index].set(Flag::silenced);
      kill(records[index], End::gone, endings);
    }
    for (Index index = endings.list_.first; index != none; index = endings.list_.after(records[index]))
      records[index].clear(Flag::owes_action | Flag::owes_complete | Flag::owes_end);
    notify(endings);
  }
  Snapshots::clear_all(*this);
  destroy_dropped();
}

bool Engine::grow(std::size_t count) {
  constexpr std::size_t least_late_events = 32;
  if (count >= Records::limit / 2 - std::min(records.capacity(), Records::limit / 2)) return false;
  const std::size_t capacity = Records::rounded(records.taken() + count);
  return claims.reserve(capacity, records.channel_count()) && due.reserve(capacity) &&
         agenda_.reserve(capacity, capacity / 32 + least_late_events) && needing_rows_.reserve(capacity) &&
         records.reserve(capacity);
}

bool Engine::reserve(std::size_t count) {
  constexpr OptionSet most_options =
      set_of(Option::delay, Option::scope, Option::group, Option::cycles, Option::base, Option::rate,
             Option::callbacks, Option::ease, Option::gap, Option::cycle, Option::amount, Option::pace,
             Option::clock, Option::decorative);
  // With three more callbacks, and four values of four floats.
  constexpr std::size_t most_bytes =
      Options::bytes(most_options) + 3 * sizeof(StoredCallback) + 4 * sizeof(Vec4);
  return make_room(count) && count < SIZE_MAX / 1024 &&
         agenda_.reserve(records.capacity(), records.capacity()) && members_.reserve(records.capacity()) &&
         lists.reserve(count) && tables.reserve(count) &&
         (records.capacity() <= cached_records || revisits.reserve(records.capacity())) &&
         storage.arena.reserve(count * most_bytes + Tables::arena_bytes_for(count));
}

void Engine::report(const Error& error) {
  // An error that on_error itself causes must not go back to it.
  if (!on_error_ || reporting_) {
    if (error.line != 0) std::fprintf(stderr, "%s:%d: ", error.file.c_str(), error.line);
    std::fprintf(stderr, "twixt: %s\n", error.message.c_str());
    return;
  }
  const UsersCode inside(*this);
  const Assignment reporting(reporting_, true);
  on_error_(error);
}

bool Engine::refuse(std::string_view call, std::string_view why, Site site) {
  if (!closing_) report(Error{std::string(call).append(": ").append(why), site.line, 0, site.file});
  return false;
}

Handle Engine::refuse_start(const char* call, std::string_view why, Site site, std::string_view name,
                            const void* address, const Binding* binding) {
  if (history.is_kept() && !only_questions_) {
    history.add({.call = call, .name = name, .file = site.file, .line = site.line, .target = address},
                {.how = "refused", .why = why}, time_in_update());
    if (address || binding) history.add_target(binding ? binding->key : key_of_address(address, 0));
  }
  refuse(call, why, site);
  return {};
}

void Engine::report_runaway() {
  if (std::exchange(ran_away_, true)) return;
  refuse("callbacks",
         "they ran past their limit (max_callbacks, or nested too deep); cycles were skipped or the rest "
         "waits for the next update");
}

// Deep calls are counted, or callbacks that each cause two more would take for ever to reach the bottom.
bool Engine::may_nest_deeply() {
  constexpr std::uint32_t deepest = 256;
  return depth_ < deepest && ++deep_calls_ <= std::max(max_callbacks_, deepest);
}

}  // namespace twixt::detail
