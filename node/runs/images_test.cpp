#include "node/runs/images.hpp"

#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::node {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::SizeIs;

struct Images : ::testing::Test {
  std::string file(const std::string& name, std::string head, std::size_t size = 100) const {
    head.resize(size);
    return files.write(name, head);
  }

  testing::Scratch files;
};

TEST_F(Images, AreKnownByTheirBytesAndNotByTheirNames) {
  EXPECT_THAT(
      find_images({file("a.png", "<svg>"), file("b.txt", "\x89PNG\r\n\x1A\n"), file("c.png", "", 0),
                   file("d.png", "\xFF\xD8\xFF"), file("e", "GIF89a"), file("f", "RIFF....WEBP"),
                   file("g.webp", "RIFF....WAVE"), files / "gone.png"}),
      ElementsAre(FieldsAre(files / "b.txt", "image/png"), FieldsAre(files / "d.png", "image/jpeg"),
                  FieldsAre(files / "e", "image/gif"), FieldsAre(files / "f", "image/webp")));
}

TEST_F(Images, AreBoundedInSizeNumberAndTotal) {
  const std::string small = file("small", "GIF89a");
  const std::string large = file("large", "GIF89a", kLargestImage);

  EXPECT_THAT(find_images({file("too large", "GIF89a", kLargestImage + 1), small}), SizeIs(1));
  EXPECT_THAT(find_images(std::vector(kMostImages + 1, small)), SizeIs(kMostImages));
  EXPECT_THAT(find_images({large, large, large, small}), SizeIs(3));
}

}  // namespace
}  // namespace spoke::node
