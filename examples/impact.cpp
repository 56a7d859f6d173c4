// A hit lands: the camera shakes, a turret turns from 350 to 10 degrees, and the score counts up.

#include <twixt/twixt.hpp>

#include <cstdint>
#include <cstdio>

using namespace twixt;
using namespace std::chrono_literals;

int main() {
  Animator anim;

  // A shake swings about zero, so it goes on top of the camera's place as an offset.
  constexpr Vec2 calm{320, 180};
  Vec2 camera = calm;
  anim.offset(&camera, Shake<Vec2>{{8, 6}, {.duration = 400ms, .seed = 7}});

  // An Angle goes the short way: 20 degrees, through north.
  Angle turret = degrees(350);
  anim.to(&turret, degrees(10), {500ms, ease::in_out_quad});

  // An integer is exact at any size; a float could not tell this score from the next.
  std::int64_t score = 9'000'000'001;
  anim.by(&score, 250, {500ms, ease::out_quad});

  bool shook = false;
  bool short_way = true;
  bool counted_up = true;
  while (anim.size() > 0) {
    const std::int64_t before = score;
    anim.update(50ms);
    std::printf("camera (%.1f, %.1f), turret %5.1f, score %lld\n", camera.x, camera.y, turret.degrees(),
                static_cast<long long>(score));
    shook = shook || camera != calm;
    short_way = short_way && (turret.degrees() >= 350 || turret.degrees() <= 10);
    counted_up = counted_up && score > before;
  }
  const bool exact_ends = camera == calm && turret == degrees(10) && score == 9'000'000'251;
  return shook && short_way && counted_up && exact_ends ? 0 : 1;
}
