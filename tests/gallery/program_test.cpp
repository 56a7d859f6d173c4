#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <sstream>

#include "common/decode.hpp"

namespace twixt::gallery {
namespace {

using testing::HasSubstr;

// Runs twixt-gallery with no display, in a folder of its own.
class GalleryProgram : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(mkdtemp(folder_.data()), nullptr); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  int run(const std::string& arguments) const {
    const std::string command = "cd '" + folder_ + "' && unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER && '" +
                                GALLERY_PROGRAM "' " + arguments + " >stdout 2>stderr";
    const int status = std::system(command.c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  std::string file(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream{folder_ + "/" + name, std::ios::binary}.rdbuf();
    return bytes.str();
  }

 private:
  std::string folder_ = (std::filesystem::temp_directory_path() / "twixt-gallery-XXXXXX").string();
};

TEST_F(GalleryProgram, WritesAPictureOfEverySceneThatItLists) {
  ASSERT_EQ(run("--list"), 0);
  std::istringstream list{file("stdout")};
  int scenes = 0;
  for (std::string name, summary; list >> name && std::getline(list, summary); ++scenes) {
    EXPECT_EQ(run("--scene " + name + " --at 0.1 --size 320x200 -o 'out é.PNG'"), 0) << name;
    EXPECT_EQ(file("stderr"), "") << name;
    EXPECT_EQ(test::decode_png(file("out é.PNG")).size(), (app::Size{320, 200})) << name;
  }
  EXPECT_EQ(scenes, 17);
}

TEST_F(GalleryProgram, WritesOneLoopAsAGif) {
  ASSERT_EQ(run("--scene chess --size 240x135 --fps 7 -o out.gif"), 0);
  const test::Movie movie = test::decode_gif(file("out.gif"));
  EXPECT_GT(movie.frames.size(), 30);
  EXPECT_EQ(std::accumulate(movie.delays_ms.begin(), movie.delays_ms.end(), 0), 6000);
}

TEST_F(GalleryProgram, DrawsTheEaseThatItIsGiven) {
  ASSERT_EQ(run("--ease 'steps(2)' -o out.png"), 0);
  EXPECT_EQ(test::decode_png(file("out.png")).at(330, 280), 0xff4fe0b0) << "the tread, half-way up the plot";
}

TEST_F(GalleryProgram, DrawsAModelInTheAnimationThatItIsGiven) {
  const std::string model = "model '" TWIXT_TEST_DIR "/io/samples/gltf/arm.gltf' --size 320x180 ";
  ASSERT_EQ(run(model + "--animation Puff -o name.png"), 0);
  ASSERT_EQ(run(model + "--animation 1 -o index.png"), 0);
  ASSERT_EQ(run(model + "--animation Bend -o other.png"), 0);
  EXPECT_EQ(file("name.png"), file("index.png"));
  EXPECT_NE(file("name.png"), file("other.png"));
  ASSERT_EQ(run(model + "--fps 2 -o out.gif"), 0);
  EXPECT_EQ(test::decode_gif(file("out.gif")).frames.size(), 12);

  EXPECT_EQ(run(model + "--animation Bent -o out.png"), 1);
  EXPECT_THAT(file("stderr"), HasSubstr("the model has Bend, Puff"));
  EXPECT_EQ(run("model missing.glb -o out.png"), 1);
  EXPECT_THAT(file("stderr"), HasSubstr("missing.glb"));
  EXPECT_EQ(run("model"), 2);
}

TEST_F(GalleryProgram, NamesEachFaultAndLeavesAnOldFileAlone) {
  ASSERT_EQ(run("--scene hover -o out.png"), 0);
  const std::string old = file("out.png");
  struct Fault {
    std::string arguments;
    int status;
    std::string message;
  };
  for (const Fault& fault : {Fault{"--ease easeOutCubik -o out.png", 1, "Cubik"},
                             {"--scene hover -o missing/out.png", 1, "missing/out.png"},
                             {"--scene hover", 1, "no display"},
                             {"--scene chest -o out.png", 2, "chess"},
                             {"--clip missing/ball.json -o out.png", 1, "missing/ball.json"},
                             {"--scene hover --clip ball.json -o out.png", 2, "--clip"},
                             {"-o out.jpg", 2, ".png or .gif"},
                             {"--fps 10 -o out.png", 2, "--fps needs"},
                             {"--at 1 -o out.gif", 2, "--at needs"},
                             {"--fps 0 -o out.gif", 2, "from 1 to 50"},
                             {"--scene hover --ease linear -o out.png", 2, "--ease"}}) {
    EXPECT_EQ(run(fault.arguments), fault.status) << fault.arguments;
    EXPECT_THAT(file("stderr"), HasSubstr(fault.message));
  }
  EXPECT_EQ(file("out.png"), old);
}

}  // namespace
}  // namespace twixt::gallery
