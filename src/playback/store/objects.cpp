#include "playback/store/objects.hpp"

#include <cstring>

namespace twixt::detail {

namespace {

// With room to align the object further than the arena does.
std::size_t bytes_for(const ObjectOps& ops) { return std::max(ops.alignment, Arena::alignment) + ops.size; }

// Runs `undo` unless the work that it guards gets to its end.
template <class Undo>
struct UndoGuard {
  Undo undo;
  bool done = false;
  ~UndoGuard() {
    if (!done) undo();
  }
};
template <class Undo>
UndoGuard(Undo) -> UndoGuard<Undo>;

}  // namespace

Objects::Node* Objects::allocate(const ObjectOps& ops) {
  static_assert(sizeof(Node) == Arena::alignment);
  void* const block = memory_.allocate(bytes_for(ops));
  return block ? ::new (block) Node{&ops, {}} : nullptr;
}

void Objects::release(Node& node) { memory_.release(&node, bytes_for(*node.ops)); }

Objects::Node* Objects::clone(const ObjectOps& ops, const void* source) {
  Unbuilt unbuilt{*this, allocate(ops)};
  if (!unbuilt.node) return nullptr;
  if (ops.copy) {
    ops.copy(object_in(*unbuilt.node), source);
  } else {
    std::memcpy(object_in(*unbuilt.node), source, ops.size);
  }
  return std::exchange(unbuilt.node, nullptr);
}

ObjectId Objects::add(const ObjectOps& ops, std::uint32_t owner, const void* source) {
  Node* const node = clone(ops, source);
  return node ? enter(*node, owner) : 0;
}

ObjectId Objects::enter(Node& node, std::uint32_t owner) {
  ObjectId id = first_free_;
  if (id != 0) {
    first_free_ = static_cast<ObjectId>(entries_[id - 1] / 2);
  } else if (entries_.size() < UINT32_MAX / 2 && entries_.reserve(entries_.size() + 1)) {
    entries_.push(0);
    id = static_cast<ObjectId>(entries_.size());
  } else {
    drop_node(node);
    return 0;
  }
  node.use = {owner, 0};
  entries_[id - 1] = reinterpret_cast<std::uintptr_t>(&node);
  if (id <= latest_.size()) latest_[id - 1] = nullptr;
  ++count_;
  return id;
}

void Objects::free_entry(ObjectId id) {
  entries_[id - 1] = std::uintptr_t{std::exchange(first_free_, id)} * 2 + 1;
}

void Objects::drop(ObjectId id) {
  if (id == 0) return;
  drop_node(*node_of(id));
  free_entry(id);
  --count_;
}

void Objects::drop_node(Node& node) { node.next_dropped = std::exchange(dropped_, &node); }

void Objects::destroy_dropped() {
  while (Node* const node = dropped_) {
    dropped_ = node->next_dropped;
    if (node->ops->destroy) node->ops->destroy(object_in(*node));
    release(*node);
  }
}

void Objects::let_go(Node& copy) {
  if (--copy.use.holders > 0) return;
  if (Node*& latest = latest_[copy.use.owner - 1]; latest == &copy) latest = nullptr;
  drop_node(copy);
}

Objects::Node* Objects::copy_of(ObjectId id, Unchanged unchanged) const {
  const Node* const node = node_of(id);
  return node && unchanged.test(unchanged.context, node->use.owner) ? latest_[id - 1] : nullptr;
}

bool Objects::prepare_staging(std::size_t count) {
  if (!latest_.reserve(entries_.size()) || !staged_.reserve(count)) return false;
  latest_.extend_to(entries_.size(), nullptr);
  staged_.set_size(0);
  return true;
}

bool Objects::save(Copies& copies, Unchanged unchanged) {
  if (!prepare_staging(count_) || !copies.reserve(count_)) return false;
  UndoGuard guard{[&] { clear(staged_); }};
  for (ObjectId id = 1; id <= latest_.size() && staged_.size() < staged_.capacity(); ++id) {
    Node* const node = node_of(id);
    if (!node) continue;
    Node* copy = copy_of(id, unchanged);
    if (!copy) copy = clone(*node->ops, object_in(*node));
    if (!copy) return false;
    copy->use = {id, copy->use.holders + 1};
    staged_.push({id, node->use.owner, copy});
  }
  guard.done = true;
  clear(copies);
  copies.assign(staged_);
  for (const Copy& copy : copies) latest_[copy.id - 1] = copy.node;
  return true;
}

bool Objects::restore(const Copies& copies, Unchanged unchanged) {
  if (!prepare_staging(copies.size())) return false;
  // A staged node is a new object, or null where the present one will do.
  UndoGuard guard{[&] {
    for (const Copy& staged : staged_) {
      if (staged.node) drop_node(*staged.node);
    }
  }};
  for (const Copy& copy : copies) {
    const bool stays = copy_of(copy.id, unchanged) == copy.node;
    Node* const node = stays ? nullptr : clone(*copy.node->ops, object_in(*copy.node));
    if (!stays && !node) return false;
    staged_.push({copy.id, copy.owner, node});
  }
  guard.done = true;

  first_free_ = 0;
  count_ = copies.size();
  std::size_t left = copies.size();
  for (auto id = static_cast<ObjectId>(entries_.size()); id > 0; --id) {
    const Copy* const staged = left > 0 && staged_[left - 1].id == id ? &staged_[--left] : nullptr;
    if (staged && !staged->node) continue;
    if (Node* const old = node_of(id)) drop_node(*old);
    if (!staged) {
      free_entry(id);
      continue;
    }
    staged->node->use = {staged->owner, 0};
    entries_[id - 1] = reinterpret_cast<std::uintptr_t>(staged->node);
    latest_[id - 1] = copies[left].node;
  }
  return true;
}

bool Objects::share(Copies& to, const Copies& from) {
  if (!to.assign(from)) return false;
  for (const Copy& copy : to) ++copy.node->use.holders;
  return true;
}

void Objects::clear(Copies& copies) {
  while (!copies.empty()) let_go(*copies.pop().node);
}

}  // namespace twixt::detail
