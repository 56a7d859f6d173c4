#pragma once

#include <twixt/detail/erased.hpp>

#include <cstdint>

#include "playback/memory/arena.hpp"
#include "support/prefetch.hpp"

namespace twixt::detail {

// Zero is no object.
using ObjectId = std::uint32_t;

// The user's objects that a copy of their bytes cannot stand in for: a callback that owns something, a
// string, a Track. They live outside the state that a snapshot copies, which names them by ObjectId, and a
// snapshot holds copies of its own.
//
// Copying and destroying one runs the user's code, which may call back in or throw. So a dropped object
// waits for destroy_dropped(), which is called once the state is in order.
class Objects {
  struct Node;

 public:
  // The copies that one snapshot holds. Snapshots share a copy for as long as its original is unchanged.
  struct Copy {
    ObjectId id;
    std::uint32_t owner;
    Node* node;
  };
  using Copies = Array<Copy>;

  explicit Objects(const Heap& heap) : memory_(heap), entries_(heap), latest_(heap), staged_(heap) {}

  // `construct(memory)` makes the object. `owner` is its animation's index. Zero for want of memory.
  template <class Construct>
  ObjectId emplace(const ObjectOps& ops, std::uint32_t owner, Construct construct) {
    Unbuilt unbuilt{*this, allocate(ops)};
    if (!unbuilt.node) return 0;
    construct(object_in(*unbuilt.node));
    return enter(*std::exchange(unbuilt.node, nullptr), owner);
  }
  ObjectId add(const ObjectOps& ops, std::uint32_t owner, const void* source);

  void* operator[](ObjectId id) const { return object_in(*node_of(id)); }

  // Fetches the first bytes of an object. Does nothing for zero.
  void prefetch(ObjectId id, std::size_t size) const {
    if (id != 0) prefetch_bytes(node_of(id), sizeof(Node) + size);
  }

  // Does nothing for zero.
  void drop(ObjectId id);
  bool empty() const { return count_ == 0; }
  bool any_dropped() const { return dropped_ != nullptr; }
  void destroy_dropped();

  // Says whether an owner has not been touched since the last save or restore.
  struct Unchanged {
    bool (*test)(const void* context, std::uint32_t owner);
    const void* context;
  };

  // These three give false for want of memory, and have then changed nothing.
  bool save(Copies& copies, Unchanged unchanged);
  bool restore(const Copies& copies, Unchanged unchanged);
  // `to` must be empty.
  static bool share(Copies& to, const Copies& from);
  void clear(Copies& copies);

 private:
  // Stands before each object.
  struct alignas(Arena::alignment) Node {
    struct Use {
      std::uint32_t owner;    // of a snapshot's copy: the ObjectId of its original
      std::uint32_t holders;  // of a snapshot's copy: the snapshots that share it
    };
    const ObjectOps* ops;
    union {
      Use use;
      Node* next_dropped;
    };
  };
  // Frees a node whose object's constructor has thrown.
  struct Unbuilt {
    Objects& objects;
    Node* node;
    ~Unbuilt() {
      if (node) objects.release(*node);
    }
  };

  static void* object_in(Node& node) {
    const std::size_t alignment = node.ops->alignment;
    const auto address = reinterpret_cast<std::uintptr_t>(&node + 1);
    return reinterpret_cast<unsigned char*>(&node + 1) + ((0 - address) & (alignment - 1));
  }
  // An entry is a node's address, or if odd the next free ObjectId, doubled.
  Node* node_of(ObjectId id) const {
    const std::uintptr_t entry = entries_[id - 1];
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return entry % 2 == 0 ? reinterpret_cast<Node*>(entry) : nullptr;
  }

  Node* allocate(const ObjectOps& ops);
  void release(Node& node);
  Node* clone(const ObjectOps& ops, const void* source);
  ObjectId enter(Node& node, std::uint32_t owner);
  void free_entry(ObjectId id);
  void drop_node(Node& node);
  void let_go(Node& copy);
  // The snapshots' copy that equals an object, or null.
  Node* copy_of(ObjectId id, Unchanged unchanged) const;
  bool prepare_staging(std::size_t count);

  Arena memory_;
  Array<std::uintptr_t> entries_;
  ObjectId first_free_ = 0;
  std::size_t count_ = 0;
  Node* dropped_ = nullptr;
  Array<Node*> latest_;  // for each ObjectId: the copy that it was last saved to or restored from
  Copies staged_;
};

}  // namespace twixt::detail
