#include "playback/engine/snapshots.hpp"

#include <string>

namespace twixt::detail {

namespace {

Error refuse_snapshot(Engine& engine, std::string_view call, std::string_view why) {
  engine.refuse(call, why);
  return {std::string(call).append(": ").append(why)};
}

Objects::Unchanged unchanged_in(const Records& records) {
  return {[](const void* context, Index owner) {
            return owner != none && (*static_cast<const Records*>(context))[owner].is(Flag::unchanged);
          },
          &records};
}

// What is no longer needed is destroyed last, since the user's destructors may call in.
struct SnapshotCleanup {
  Engine& engine;
  ~SnapshotCleanup() { engine.destroy_dropped(); }
};

}  // namespace

void Snapshots::transfer(Engine& engine, StateCopier& copier) {
  copier(engine.now_);
  copier(engine.frame_start_);
  copier(engine.next_sequence_);
  copier(engine.size_);
  copier(engine.tasks);
  copier(engine.queued);
  copier(engine.reduces_motion);
  const std::size_t used_before = engine.records.used();
  engine.records.transfer(copier);
  engine.storage.arena.transfer(copier);
  engine.due.transfer(copier, used_before, engine.records.used());
  copier(engine.deferred_);
  engine.needing_rows_.transfer(copier);
  engine.claims.transfer(copier);
  engine.lists.transfer(copier);
  engine.proxies.transfer(copier);
  engine.tables.transfer(copier);
}

// Gives an empty snapshot somewhere to save to.
bool Snapshots::attach(Engine& engine, Snapshot& snapshot) {
  void* const memory = engine.heap.allocate(sizeof(Saved), alignof(Saved));
  if (!memory) return false;
  Saved* const saved = Access::saved(snapshot) = ::new (memory) Saved(engine);
  saved->owner = &snapshot;
  saved->next = std::exchange(engine.snapshots_, saved);
  if (saved->next) saved->next->previous = saved;
  return true;
}

Result<void> Snapshots::save(Engine& engine, Snapshot& snapshot) {
  if (engine.in_users_code())
    return refuse_snapshot(engine, "save", "it cannot be called from a callback, a setter or a task");
  if (engine.tasks != 0)
    return refuse_snapshot(engine, "save", "a Task is alive, and a coroutine cannot be copied");
  if (Saved* const saved = Access::saved(snapshot); saved && &saved->engine == &engine) {
    if (!save_into(*saved)) return refuse_snapshot(engine, "save", no_memory);
    return {};
  }
  Snapshot fresh;
  if (!attach(engine, fresh) || !save_into(*Access::saved(fresh)))
    return refuse_snapshot(engine, "save", no_memory);
  move(snapshot, fresh);
  return {};
}

// Everything that can fail comes before anything is overwritten.
bool Snapshots::save_into(Saved& saved) {
  Engine& engine = saved.engine;
  const Engine::UsersCode inside(engine);
  const SnapshotCleanup cleanup{engine};
  StateCopier measure(StateCopier::Mode::measure);
  transfer(engine, measure);
  // With room for a state that is a little larger, as the next one may be.
  constexpr std::size_t headroom = 4096;
  const std::size_t size = measure.size();
  if ((size > saved.bytes.capacity() && !saved.bytes.reserve(size + size / 8 + headroom)) ||
      !saved.scopes.reserve(engine.scopes.size()) ||
      !engine.storage.objects.save(saved.objects, unchanged_in(engine.records))) {
    return false;
  }

  for (const Objects::Copy& copy : saved.objects) {
    if (copy.owner != none) engine.records[copy.owner].set(Flag::unchanged);
  }
  saved.bytes.set_size(size);
  StateCopier copier(StateCopier::Mode::save, saved.bytes.begin());
  transfer(engine, copier);
  engine.scopes.save(saved.scopes);
  return true;
}

Result<void> Snapshots::restore(Engine& engine, const Snapshot& snapshot) {
  const auto refuse = [&](std::string_view why) { return refuse_snapshot(engine, "restore", why); };
  const Saved* const saved = Access::saved(snapshot);
  if (engine.in_users_code()) return refuse("it cannot be called from a callback, a setter or a task");
  if (!saved) return refuse("the snapshot is empty, or its Animator is gone");
  if (&saved->engine != &engine) return refuse("the snapshot is of another Animator");
  if (!engine.scopes.all_exist(saved->scopes))
    return refuse("a Scope with animations in the snapshot has ended");
  if (!restore_from(*saved)) return refuse(no_memory);
  return {};
}

bool Snapshots::restore_from(const Saved& saved) {
  Engine& engine = saved.engine;
  const Engine::UsersCode inside(engine);
  const SnapshotCleanup cleanup{engine};
  if (!engine.storage.objects.restore(saved.objects, unchanged_in(engine.records))) return false;
  StateCopier copier(StateCopier::Mode::restore, saved.bytes.begin());
  transfer(engine, copier);
  engine.scopes.restore(saved.scopes);
  return true;
}

void Snapshots::clear(Snapshot& snapshot) {
  Saved* const saved = std::exchange(Access::saved(snapshot), nullptr);
  if (!saved) return;
  Engine& engine = saved->engine;
  (saved->previous ? saved->previous->next : engine.snapshots_) = saved->next;
  if (saved->next) saved->next->previous = saved->previous;
  engine.storage.objects.clear(saved->objects);
  saved->~Saved();
  engine.heap.release(saved, sizeof(Saved), alignof(Saved));
  engine.destroy_dropped();
}

void Snapshots::clear_all(Engine& engine) {
  while (engine.snapshots_) clear(*engine.snapshots_->owner);
}

void Snapshots::copy(Snapshot& to, const Snapshot& from) {
  const Saved* const source = Access::saved(from);
  Snapshot fresh;
  if (source && attach(source->engine, fresh)) {
    Saved& saved = *Access::saved(fresh);
    if (!saved.bytes.assign(source->bytes) || !saved.scopes.assign(source->scopes) ||
        !Objects::share(saved.objects, source->objects)) {
      clear(fresh);
    }
  }
  move(to, fresh);
}

void Snapshots::move(Snapshot& to, Snapshot& from) {
  clear(to);
  Saved* const saved = Access::saved(to) = std::exchange(Access::saved(from), nullptr);
  if (saved) saved->owner = &to;
}

}  // namespace twixt::detail
