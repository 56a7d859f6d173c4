#include "playback/targets/proxies.hpp"

#include <algorithm>

namespace twixt::detail {

Proxy* Proxies::look_up(const void* target, std::size_t size) const {
  Proxy* proxy = chain_of(target);
  while (proxy && !is_for(*proxy, target, size)) proxy = proxy->details().next_by_target;
  return proxy;
}

Proxy* Proxies::find(const Binding& binding) const {
  const Type type = resolved(binding.type);
  if (empty() || !binding.accessor) return find(binding.reach, size_of(type));
  const auto matches = [&](const Proxy& proxy) {
    return proxy.details().key == binding.key && same_type(proxy.type(), type);
  };
  if (expected_ && matches(*expected_)) return expected_;
  Proxy* proxy = chain_of(binding.key);
  while (proxy && !matches(*proxy)) proxy = proxy->details().next_by_key;
  return proxy;
}

void Proxies::note_no_row(const Record& record) const {
  Proxy* const proxy = find(record.target, size_of(record.type()));
  if (proxy && proxy->details().runner == &record) proxy->is_running = false;
}

Proxy*& Proxies::chain_of(const TargetKey& key) const {
  constexpr std::uint64_t odd = 0xff51afd7ed558ccd;
  return by_key_[chain_of((key.id ^ key.id >> 32) + (key.words[0] + key.words[2]) * odd)];
}

Proxy* Proxies::find_or_add(const Binding& binding, const void* seed) {
  Proxy* proxy = expected_ = find(binding);
  if (!proxy) {
    constexpr std::uint64_t any_integer = 0;
    proxy = add(binding, binding.type.layout >= Layout::int8 ? &any_integer : seed);
  } else if (binding.accessor && !proxy->is_called) {
    // What the newer functions refer to is the likelier to outlast the animations.
    if (binding.accessor == proxy->accessor && !binding.accessor->object.copy) {
      std::memcpy(reach_of(*proxy), binding.reach, binding.accessor->object.size);
    } else if (!store_reach(*proxy, binding)) {
      return nullptr;
    }
  }
  return proxy;
}

// In place of any that it has. False, and unchanged, for want of memory.
bool Proxies::store_reach(Proxy& proxy, const Binding& binding) {
  const ObjectOps& ops = binding.accessor->object;
  const bool fits = !ops.copy && ops.size <= sizeof(StoredReach) && ops.alignment <= alignof(StoredReach);
  StoredReach reach{};
  if (fits) {
    std::memcpy(reach.bytes, binding.reach, ops.size);
  } else if (!storage_.store(reach.elsewhere, ops, binding.reach, none)) {
    return false;
  }
  drop_reach(proxy);
  proxy.accessor = binding.accessor;
  proxy.reach = reach;
  proxy.reach_place = fits ? ValuePlace::in_place : place_for(ops);
  return true;
}

void Proxies::drop_reach(const Proxy& proxy) {
  if (proxy.reach_place != ValuePlace::in_place) storage_.drop(proxy.reach.elsewhere, proxy.accessor->object);
}

void Proxies::prefetch_parts_after(const Proxy& visited) const {
  constexpr std::uint32_t details_lead = 12;
  constexpr std::uint32_t parts_lead = 6;
  const std::uint32_t number = visited.details().number;
  if (number + details_lead >= used_) return;
  prefetch_bytes(&details_at(number + details_lead), sizeof(Proxy::Details));
  if (!active_.contains(number + parts_lead)) return;
  const Proxy& proxy = at(number + parts_lead);
  if (!proxy.is_running) prefetch_any(proxy.details().runner);
  prefetch_any(proxy.first_offset);
}

bool Proxies::make_room() {
  constexpr std::size_t least_chains = 16;
  if (!active_.reserve(count_ + 1)) return false;
  if (count_ == pages_.size() * Proxy::page_size) {
    auto* const page = pages_.reserve(pages_.size() + 1) ? storage_.arena.make<Proxy::Page>() : nullptr;
    if (!page) return false;
    pages_.push(page);
  }
  if (count_ < by_target_.size()) return true;
  const std::size_t chains = std::max(2 * by_target_.size(), least_chains);
  if (!by_target_.reserve(chains) || !by_key_.reserve(chains)) return false;
  for (Array<Proxy*>* table : {&by_target_, &by_key_}) {
    table->set_size(0);
    table->extend_to(chains, nullptr);
  }
  for (std::size_t number = 0; number < used_; ++number) {
    if (details_at(number).ops) link(at(number));
  }
  return true;
}

void Proxies::link(Proxy& proxy) const {
  proxy.details().next_by_target = std::exchange(chain_of(proxy.details().target), &proxy);
  if (proxy.accessor) proxy.details().next_by_key = std::exchange(chain_of(proxy.details().key), &proxy);
}

Proxy* Proxies::add(const Binding& binding, const void* seed) {
  if (!make_room()) return nullptr;
  const std::uint32_t number =
      first_free_ == none ? used_++ : std::exchange(first_free_, details_at(first_free_).number);
  ++count_;
  const Type type = resolved(binding.type);
  unpoison(&at(number), sizeof(Proxy));
  Proxy& proxy = at(number) = {};
  proxy.slot = number % Proxy::page_size;
  proxy.accessor = binding.accessor;
  proxy.value_place = place_for(type);
  Proxy::Details& details = proxy.details() = {};
  details.number = number;
  details.ops = type.ops;
  details.layout = type.layout;
  details.target = binding.accessor ? &proxy : binding.reach;
  details.key = binding.key;
  if (!binding.accessor) largest_ = std::max(largest_, size_of(type));
  link(proxy);

  // Copying the user's objects may throw.
  struct Unfinished {
    Proxies& proxies;
    Proxy* proxy;
    ~Unfinished() {
      if (proxy) proxies.remove(*proxy);
    }
  } unfinished{*this, &proxy};
  if (binding.accessor &&
      (!store_reach(proxy, binding) || !storage_.store(details.reading, type, seed, none)))
    return nullptr;
  return storage_.store(proxy.base, type, seed, none) ? std::exchange(unfinished.proxy, nullptr) : nullptr;
}

void Proxies::remove(Proxy& proxy) {
  Proxy::Details& details = proxy.details();
  const auto unlink = [&](Proxy** link, Proxy* Proxy::Details::* next) {
    while (*link != &proxy) link = &((*link)->details().*next);
    *link = details.*next;
  };
  unlink(&chain_of(details.target), &Proxy::Details::next_by_target);
  if (proxy.accessor) unlink(&chain_of(details.key), &Proxy::Details::next_by_key);
  if (expected_ == &proxy) expected_ = nullptr;
  deactivate(proxy);
  drop_reach(proxy);
  for (const StoredValue* value : {&proxy.base, &details.reading, &details.last, &details.sum})
    storage_.drop(*value, details.ops->object);
  storage_.drop(details.part, proxy.offset_type().ops->object);
  details.ops = nullptr;
  std::swap(first_free_, details.number);
  --count_;
  poison(&proxy, sizeof proxy);
}

bool Proxies::prepare_for_offsets(Proxy& proxy, const OffsetOps& ops, const void* seed) {
  if (proxy.details().offset_ops) return true;
  // An earlier try may have made some of these.
  const auto remake = [&](StoredValue& value, Type of, const void* like) {
    storage_.drop(std::exchange(value, {}), of.ops->object);
    return storage_.store(value, of, like, none);
  };
  const void* const base = base_of(proxy);
  if (remake(proxy.details().last, proxy.type(), base) && remake(proxy.details().sum, proxy.type(), base) &&
      remake(proxy.details().part, proxy.offset_type(), seed))
    proxy.details().offset_ops = &ops;
  return proxy.details().offset_ops != nullptr;
}

Offset* Proxies::add_offset(Proxy& proxy, const void* seed) {
  const Type type = proxy.offset_type();
  StoredValue value{};
  if (!storage_.store(value, type, seed, none)) return nullptr;
  auto* const offset = storage_.arena.make<Offset>();
  if (!offset) {
    storage_.drop(value, type.ops->object);
    return nullptr;
  }
  Offset*& first = proxy.first_offset;
  if (!first) first = offset->previous = offset;
  *offset = {&proxy, first->previous, first, value, none, false, place_for(type)};
  offset->previous->next = first->previous = offset;
  proxy.details().offset_ops->clear(get(*offset));
  activate(proxy);
  ++proxy.holds;
  return offset;
}

void Proxies::remove_offset(Offset& offset) {
  Proxy& proxy = *offset.proxy;
  offset.previous->next = offset.next;
  offset.next->previous = offset.previous;
  if (proxy.first_offset == &offset) proxy.first_offset = offset.next == &offset ? nullptr : offset.next;
  storage_.drop(offset.value, proxy.offset_type().ops->object);
  storage_.arena.release(&offset, sizeof offset);
  let_go(proxy);
}

void Proxies::transfer(StateCopier& copier) {
  expected_ = nullptr;
  pages_.transfer(copier);
  by_target_.transfer(copier);
  by_key_.transfer(copier);
  active_.transfer(copier);
  copier(used_);
  copier(first_free_);
  copier(count_);
  copier(active_count_);
  copier(largest_);
  // The arena's own transfer has made them readable.
  for (std::uint32_t number = poisons ? first_free_ : none; number != none;
       number = details_at(number).number)
    poison(&at(number), sizeof(Proxy));
}

}  // namespace twixt::detail
