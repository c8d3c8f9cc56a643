#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "arbiter/internal/save.pb.h"
#include "common/testing/protos.h"
#include "embed/testing/rig.h"
#include "engine/host/compression.h"
#include "engine/host/records.h"
#include "engine/host/sealed_file.h"
#include "protos/writer/frames.h"
#include "tests/faults/game.h"
#include "tests/fuzz/targets.h"

namespace arbiter::test {
namespace {

const std::string& SavedGame() {
  static const absl::NoDestructor<std::string> save([] {
    LibraryRig rig;
    CHECK_EQ(rig.Publish(BundleOf(Game::Publication())), ARBITER_OK);
    v1::SessionRequest request;
    *request.mutable_create_world() = Game::Creation("world0");
    CHECK(rig.Call(request).has_create_world());
    for (const v1::ExecuteRequest& spawn : Game(1, 1).Spawns()) {
      *request.mutable_execute() = spawn;
      CHECK(rig.Call(request).execute().outcome().accepted());
    }
    return rig.Save();
  }());
  return *save;
}

// A checksum would stop nearly every input, so these two let it be that of a SavedStore.
std::string SaveOf(std::string_view store) {
  internal::SaveFile file;
  file.set_format(engine::kStoredFormat);
  file.mutable_store()->set_size(store.size());
  engine::Compress(store, [&](std::string_view block) { file.mutable_store()->set_block(block); });
  return engine::Seal(engine::kSaveFile, file.SerializeAsString());
}

std::string StoreOf(std::string_view save) {
  internal::SaveFile file;
  CHECK(file.ParseFromString(engine::Unseal(engine::kSaveFile, save).value()));
  return engine::Decompress(file.store()).value();
}

class LibraryCalls {
 public:
  LibraryCalls() { CHECK_EQ(rig_.Load(SavedGame()), ARBITER_OK); }

  void Make(char call, std::string_view bytes) {
    CHECK_NE(StatusOf(call, bytes), ARBITER_INTERNAL) << rig_.error();
  }

  // Ticks, and reads every session.
  void Tick(Micros step) {
    CHECK_EQ(rig_.Tick(step, /*budget=*/std::chrono::milliseconds(200)), ARBITER_OK)
        << rig_.error();
    for (ArbiterSession each = 1; each <= session_; ++each) {
      const void* message = nullptr;
      for (size_t size = 0; arbiter_receive(rig_.get(), each, &message, &size) == ARBITER_OK;) {
        const std::string_view bytes(static_cast<const char*>(message), size);
        v1::SessionResponse response;
        const bool is_json = bytes.starts_with('{');
        CHECK(is_json || response.ParseFromString(bytes));
        served_ |= !is_json && !response.has_error();
      }
    }
  }

  bool served() const { return served_; }

 private:
  ArbiterStatus StatusOf(char call, std::string_view bytes) {
    switch (call) {
      case 'o':
      case 'j':
        return Open(bytes, call == 'j' ? ARBITER_JSON : ARBITER_BINARY);
      case 'c':
        return arbiter_close(rig_.get(), bytes.size());
      case 't':
        Tick(std::chrono::milliseconds(
            bytes.empty() ? 0 : 100 * static_cast<signed char>(bytes.front())));
        return ARBITER_OK;
      case 'p':
        return rig_.Publish(bytes);
      case 'P':
        return rig_.Publish(engine::Seal(engine::kBundleFile, bytes));
      case 'l':
        return rig_.Load(bytes);
      case 'L':
        is_forged_ = true;
        return rig_.Load(SaveOf(bytes));
      case 'v':
        CHECK(rig_.Load(rig_.Save()) == ARBITER_OK || is_forged_) << rig_.error();
        return ARBITER_OK;
      default:
        return arbiter_send(rig_.get(), session_, bytes.data(), bytes.size());
    }
  }

  // The lines are the role, the subject, the interest and the worlds.
  ArbiterStatus Open(std::string_view text, int32_t encoding) {
    std::vector<std::string> lines = absl::StrSplit(text, '\n');
    if (lines.size() < 3) lines.resize(3);
    std::vector<const char*> worlds;
    for (size_t i = 3; i < lines.size(); ++i) worlds.push_back(lines[i].c_str());
    const ArbiterCaller caller{lines[0].c_str(), lines[1].c_str(), worlds.data(), worlds.size(),
                               lines[2].empty() ? nullptr : lines[2].c_str()};
    ArbiterSession opened = 0;
    const ArbiterStatus status = arbiter_open(rig_.get(), &caller, encoding, &opened);
    if (status == ARBITER_OK) session_ = opened;
    return status;
  }

  LibraryRig rig_;
  ArbiterSession session_ = 0;
  bool is_forged_ = false;
  bool served_ = false;
};

}  // namespace

bool FuzzLibrary(std::string_view input) {
  LibraryCalls calls;
  while (const std::optional<std::string_view> frame = TakeFrame(input)) {
    if (!frame->empty()) calls.Make(frame->front(), frame->substr(1));
  }
  calls.Tick(std::chrono::seconds(1));
  return calls.served();
}

std::vector<std::string> LibrarySeeds() {
  const auto join = [](const std::vector<std::string>& calls) {
    Encoding frames;
    for (const std::string& call : calls) MessageWriter(frames).PutBytes(1, call);
    return std::string(frames.bytes());
  };
  const std::string admin = "oadmin\nhost";
  const std::string player =
      absl::StrCat("oplayer\nann\n", R"({"around": "teller", "radius": 5})", "\n*");
  const std::string watch =
      "s" + Parse<v1::SessionRequest>("id: 1 watch { worlds: 'world0' }").SerializeAsString();
  std::vector<std::string> seeds = {
      join({"L" + StoreOf(SavedGame()), admin, watch, "t ", "v"}),
      join({"l" + SavedGame(), player, watch, "t", "c."}),
      join({"P" + Game::Publication().SerializeAsString(), admin, watch}),
      join({"p" + BundleOf("tiny", "tags: [A]"), admin, watch})};
  for (const std::string& seed : SessionSeeds()) {
    std::vector<std::string> calls = {seed.front() == 'a' ? admin : player};
    for (std::string_view frames = std::string_view(seed).substr(1); !frames.empty();) {
      const std::string_view message = TakeFrame(frames).value();
      if (message.starts_with('{')) calls.push_back("j" + calls.front().substr(1));
      calls.push_back(absl::StrCat("s", message));
      calls.emplace_back("t\x01");
    }
    calls.emplace_back("v");
    seeds.push_back(join(calls));
  }
  return seeds;
}

}  // namespace arbiter::test
