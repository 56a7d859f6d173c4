#include <gmock/gmock.h>

#include <cmath>

#include "asteroids/cabinet.hpp"
#include "asteroids/view/lettering.hpp"
#include "asteroids/view/painter.hpp"
#include "asteroids/window/input.hpp"
#include "asteroids/window/sounds.hpp"

namespace asteroids {
namespace {

using twixt::app::Image;
using twixt::app::Size;

constexpr Size small{320, 180};

TEST_F(Cabinet, ThingsMoveEvenlyAt144HertzAndInARewind) {
  arcade.command(Command::confirm);
  wait(100ms);
  const auto place = [&] {
    return Frame{arcade.session(), arcade.blend(), small}.position_of(world().flyers[1]);
  };
  const Vec2 velocity = world().flyers[1].velocity;
  for (const float rate : {1.f, -2.f}) {
    arcade.keys().rewind = rate < 0;
    for (int frame = 0; frame < (rate < 0 ? 100 : 300); ++frame) {
      const Vec2 before = place();
      arcade.update(twixt::frames(1, 144));
      ASSERT_LT(length(offset(before, place()) - velocity * (rate / 144)), 0.01f) << rate << ' ' << frame;
    }
  }
}

TEST_F(Cabinet, ARewindBringsBackTheSamePicture) {
  Painter painter;
  arcade.command(Command::confirm);
  play_until([&] { return world().score > 0; });
  wait(100ms);
  const Image with_explosion = painter.paint(arcade.session(), small);
  wait(2s);
  EXPECT_NE(painter.paint(arcade.session(), small), with_explosion);
  arcade.keys().rewind = true;
  wait(1s);
  EXPECT_EQ(painter.paint(arcade.session(), small), with_explosion);
}

TEST_F(Cabinet, ASignShowsWhileTheSoundIsOffAndForAMomentWhenItIsBack) {
  Painter painter;
  Arcade silenced = open({.seed = 1});
  const auto differ_after = [&](Time time) {
    arcade.update(time);
    silenced.update(time);
    const Image usual = painter.paint(arcade, small);
    return painter.paint(silenced, small) != usual;
  };
  silenced.toggle_sound();
  EXPECT_TRUE(differ_after(3s));
  silenced.toggle_sound();
  EXPECT_TRUE(differ_after(500ms));
  EXPECT_FALSE(differ_after(2s));
}

TEST(Layout, IsMeasuredFromTheMiddleOfAWindowOfAnySize) {
  EXPECT_EQ(layout_place({1280, 900}, {2560, 1440}), (Vec2{0, 90}));
  EXPECT_EQ(layout_place({0, 500}, {640, 1000}), (Vec2{-640, 0}));
}

TEST_F(Cabinet, TheShipIsInTheMiddleOfAWindowOfAnyShape) {
  Painter painter;
  arcade.command(Command::confirm);
  wait(1s);
  for (const Size size : {Size{1280, 720}, Size{500, 900}, Size{1700, 300}}) {
    const Image& image = painter.paint(arcade, size);
    ASSERT_EQ(image.size(), size);
    const twixt::app::Pixel cockpit = image.at(size.width / 2, size.height / 2 - 2);
    EXPECT_GT(cockpit >> 8 & 0xff, 0xc0U) << size.width;
  }
  EXPECT_EQ(painter.paint(arcade, {1, 1}).pixels().size(), 1U);
}

TEST_F(Cabinet, WhatLiesOnTheSeamShowsAtBothEdges) {
  arcade.command(Command::confirm);
  const Frame frame{arcade.session(), 1, {1'000, 500}};
  Image image{small};
  Canvas canvas{image};
  std::vector<float> places;
  frame.at(canvas, {100, 5'000}, 500, [&] { places.push_back(canvas.to_pixels({}).x); });
  EXPECT_THAT(places, testing::ElementsAre(-4'900, 5'100));
}

TEST(Lettering, EveryLetterOfInitialsHasAShapeOfItsOwn) {
  std::vector<Image> seen{Image{{24, 24}}};
  for (const char letter : initials_alphabet) {
    Image image{{24, 24}};
    {
      Canvas canvas{image};
      write(canvas, {12, 12}, std::string(1, letter), {.height = 18});
    }
    EXPECT_EQ(std::ranges::count(seen, image), 0) << letter;
    seen.push_back(image);
  }
}

TEST(Sounds, EveryCueIsAudibleAndNoneClips) {
  for (std::size_t name = 0; name < Cue::names; ++name) {
    float peak = 0;
    for (const float sample : synthesize(static_cast<Cue::Name>(name)))
      peak = std::max(peak, std::abs(sample));
    EXPECT_THAT(peak, testing::AllOf(testing::Gt(0.05f), testing::Lt(1))) << name;
  }
}

class Keyboard : public Cabinet {
 protected:
  Input::Request key(SDL_Keycode code, SDL_Scancode place, bool down) {
    SDL_Event event{};
    event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
    event.key.keysym.sym = code;
    event.key.keysym.scancode = place;
    return input.handle(event);
  }

  Input input{arcade};
};

TEST_F(Keyboard, TwoKeysWithOneRoleDoNotReleaseEachOther) {
  key(SDLK_LEFT, SDL_SCANCODE_LEFT, true);
  key(SDLK_q, SDL_SCANCODE_A, true);  // as on a French keyboard
  key(SDLK_LEFT, SDL_SCANCODE_LEFT, false);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(arcade.keys().take(), Buttons{.left = true});
}

TEST_F(Keyboard, LettersOfInitialsDoNothingElse) {
  EXPECT_EQ(key(SDLK_m, SDL_SCANCODE_M, true), Input::Request::toggle_sound);
  arcade.command(Command::confirm);
  play_until([&] { return world().score > 0; });
  for (const Command command : {Command::pause, Command::down, Command::confirm}) arcade.command(command);
  EXPECT_EQ(key(SDLK_m, SDL_SCANCODE_M, true), Input::Request::none);
  key(SDLK_r, SDL_SCANCODE_R, true);
  key(SDLK_w, SDL_SCANCODE_W, true);
  EXPECT_EQ(arcade.entry().initials, "MRW");
}

TEST_F(Cabinet, AGamepadThatIsPluggedInPlaysAndPausesWhenPulledOut) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  Input input{arcade};
  const auto pump = [&] {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) input.handle(event);
  };
  const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                              SDL_CONTROLLER_BUTTON_MAX, 0);
  ASSERT_GE(index, 0) << SDL_GetError();
  pump();
  SDL_Joystick* pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
  ASSERT_NE(pad, nullptr);
  const auto tap_a = [&] {
    for (const Uint8 state : std::array<Uint8, 2>{SDL_PRESSED, SDL_RELEASED}) {
      SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, state);
      pump();
    }
  };

  tap_a();
  wait(100ms);
  EXPECT_EQ(screen(), Screen::playing);
  EXPECT_EQ(count(world(), Kind::missile), 0);
  tap_a();
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 30'000);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -8'000);
  pump();
  wait(100ms);
  EXPECT_EQ(count(world(), Kind::missile), 1);
  EXPECT_EQ(world().controls.held(), Buttons{.right = true});

  SDL_JoystickDetachVirtual(index);
  pump();
  EXPECT_EQ(screen(), Screen::paused);
  EXPECT_EQ(arcade.keys().take(), Buttons{});
}

}  // namespace
}  // namespace asteroids
