#include "caplets/model/pose.hpp"

#include <algorithm>

#include "caplets/model/loop.hpp"

namespace twixt::caplets {
namespace {

constexpr Time tick = Time::from_ticks(1);

Time row_time(const Row& row, const Moment& moment) {
  if (!moment.fit || moment.animation->wrap != Wrap::loop) return moment.time;
  const double rate = fitting_rate(row.period(), moment.animation->length);
  return rate == 1 ? moment.time : moment.time * rate;
}

}  // namespace

Moment Moment::closing() const {
  const bool at_end = animation != nullptr && animation->wrap == Wrap::loop && time == animation->length;
  return {animation, at_end ? time - tick : time, fit};
}

Value value_at(const Figure& figure, RowId id, const Moment& moment) {
  const Row* row = moment.animation != nullptr ? moment.animation->find(id) : nullptr;
  return row != nullptr ? row->at(row_time(*row, moment)) : figure.at(id.caplet).rest.get(id.property);
}

Frame frame_at(const Figure& figure, std::size_t index, const Moment& moment) {
  for (Frame frame;; index = figure.at(index).parent) {
    frame = Frame{to_glm(std::get<Vec3>(value_at(figure, {index, Property::position}, moment))),
                  to_glm(std::get<Quat>(value_at(figure, {index, Property::rotation}, moment)))} *
            frame;
    if (index == root_index) return frame;
  }
}

Stance stance_at(const Figure& figure, const Moment& moment) {
  Stance stance{figure.at(root_index).rest};
  stance.caplets.reserve(figure.caplets().size());
  for (const Caplet& caplet : figure.caplets()) stance.caplets.push_back(caplet.rest);
  if (moment.animation == nullptr) return stance;
  for (const auto& [id, row] : moment.animation->rows) {
    if (id.property != Property::sound) stance.at(id.caplet).set(row.at(row_time(row, moment)));
  }
  return stance;
}

Pose pose_of(const Figure& figure, const Stance& stance) {
  Pose pose{frame_of(stance.root), std::vector<Sphere>(stance.caplets.size()), figure.links()};
  for (const TreeEntry& entry : figure.tree()) {
    const Shape& shape = stance.caplets[entry.caplet];
    const Frame frame = pose.frame(figure.at(entry.caplet).parent) * frame_of(shape);
    pose.spheres[entry.caplet] = {frame.origin, std::max(shape.radius, min_radius), shape.color,
                                  frame.rotation};
  }
  return pose;
}

Vec3 travel_at(const Moment& moment) {
  if (moment.animation == nullptr || !moment.animation->in_place) return {};
  const Row* row = moment.animation->find({root_index, Property::position});
  if (row == nullptr || !row->animated()) return {};
  const Vec3 way = std::get<Vec3>(row->at(row->length() - tick)) - std::get<Vec3>(row->at({}));
  const Time time = row_time(*row, moment);
  // At its length a loop has begun again, even if there is a key there.
  const Time local = row->period() == time ? Time{} : std::min(row->local_time(time), row->length());
  return Vec3{way.x, 0, way.z} * float(local.seconds() / row->length().seconds());
}

Stance shown_stance(const Figure& figure, const Moment& moment) {
  Stance stance = stance_at(figure, moment);
  stance.root.position -= travel_at(moment);
  return stance;
}

Stance blended(Stance from, const Stance& to, float weight) {
  const auto blend = [&](Shape& a, const Shape& b) {
    const glm::quat first = to_glm(a.rotation);
    const glm::quat second = to_glm(b.rotation);
    a = {mix(a.position, b.position, weight), mix(a.radius, b.radius, weight), mix(a.color, b.color, weight),
         from_glm(first * (1 - weight) + second * (glm::dot(first, second) < 0 ? -weight : weight))};
  };
  blend(from.root, to.root);
  for (std::size_t i = 0; i < from.caplets.size(); ++i) blend(from.caplets[i], to.caplets[i]);
  return from;
}

}  // namespace twixt::caplets
