#pragma once

#include <twixt/snapshot.hpp>

#include "playback/engine/engine.hpp"

namespace twixt::detail {

// What a Snapshot holds. It is on its Engine's list, so that neither is left pointing at the other.
struct Saved {
  explicit Saved(Engine& its_engine)
      : engine(its_engine), bytes(engine.heap), objects(engine.heap), scopes(engine.heap) {}

  Engine& engine;
  Snapshot* owner = nullptr;
  Saved* previous = nullptr;
  Saved* next = nullptr;

  Array<unsigned char> bytes;  // see StateCopier
  Objects::Copies objects;
  Array<Scopes::Saved> scopes;
};

// A snapshot is a copy of the engine's bytes, and of the user's objects that bytes cannot stand in for.
class Snapshots {
 public:
  static Result<void> save(Engine& engine, Snapshot& snapshot);
  static Result<void> restore(Engine& engine, const Snapshot& snapshot);

  static void clear(Snapshot& snapshot);
  static void copy(Snapshot& to, const Snapshot& from);
  static void move(Snapshot& to, Snapshot& from);
  static void clear_all(Engine& engine);

 private:
  static void transfer(Engine& engine, StateCopier& copier);
  static bool attach(Engine& engine, Snapshot& snapshot);
  static bool save_into(Saved& saved);
  static bool restore_from(const Saved& saved);
};

}  // namespace twixt::detail
