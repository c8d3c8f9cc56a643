#include "tests/ops/image.h"

#include "absl/base/no_destructor.h"
#include "absl/log/check.h"
#include "tests/harness/process.h"

namespace arbiter::test {
namespace {

Image Build() {
  const std::filesystem::path built = NewFolder();
  const std::filesystem::path archive = NewFolder();
  OutputOf({SourcePath("deploy/image.sh"), ArbiterPath(), built});
  OutputOf({"tar", "--extract", "--no-same-owner", "--file", built / "arbiter.tar"}, archive);

  const YAML::Node manifest = YAML::LoadFile(archive / "manifest.json")[0];
  CHECK_EQ(manifest["Layers"].size(), 1U);
  Image image{archive / manifest["Layers"][0].Scalar(), NewFolder(), manifest,
              YAML::LoadFile(archive / manifest["Config"].Scalar())["config"]};
  OutputOf({"tar", "--extract", "--no-same-owner", "--file", image.layer}, image.root);
  return image;
}

}  // namespace

const Image& TheImage() {
  static const absl::NoDestructor<Image> image(Build());
  return *image;
}

}  // namespace arbiter::test
