// The C++ client over its WebSocket or local transport, as a driver. ../../README.md has the
// protocol.

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "clients/cpp/connection.h"
#include "clients/cpp/websocket/websocket.h"
#include "tests/conformance/drivers/cpp/local_host.h"

namespace arbiter::test {
namespace {

using Text = const std::string&;

template <typename... Parts>
void Say(const Parts&... parts) {
  std::cout << absl::StrJoin({absl::StrCat(parts)...}, "\t") << "\n" << std::flush;
}

client::Listeners Reporter() {
  static constexpr std::array kPhases = {"", "executed", "added", "removed"};
  return {
      .on_appeared = [](const v1::Entity& entity) { Say(entity.id(), "appeared"); },
      .on_gone = [](const v1::Entity& entity) { Say(entity.id(), "gone"); },
      .on_attribute = [](Text entity, Text name, double,
                         double to) { Say(entity + "." + name, to); },
      .on_tag = [](Text entity, Text tag, uint32_t count) { Say(entity + "." + tag, count); },
      .on_effect =
          [](Text entity, const v1::ActiveEffect& effect, client::EffectChange change) {
            if (change != client::EffectChange::kChanged)
              Say(entity + "." + effect.effect(),
                  change == client::EffectChange::kAdded ? "added" : "removed");
          },
      .on_slot =
          [](Text entity, Text container, uint32_t slot, const auto&, const v1::ItemStack& to) {
            Say(absl::StrCat(entity, ".", container, ".", slot),
                to.count() == 0 ? "empty" : absl::StrCat(to.count(), " ", to.item()));
          },
      .on_cue = [](Text entity,
                   const v1::Cue& cue) { Say(entity + "." + cue.tag(), kPhases.at(cue.phase())); },
  };
}

std::string Describe(const client::Result& result) {
  static constexpr std::array kKinds = {"completed", "cancelled", "failed",   "refused",
                                        "error",     "unknown",   "timedOut", "abandoned"};
  const char* kind = kKinds.at(static_cast<size_t>(result.kind));
  return result.kind == client::Result::Kind::kRefused
             ? absl::StrCat(kind, " ", result.refusal.reason())
             : kind;
}

std::unique_ptr<LocalHost> HostAt(std::string_view url) {
  return absl::ConsumePrefix(&url, "local:") ? std::make_unique<LocalHost>(std::string(url))
                                             : nullptr;
}

class Driver {
 public:
  explicit Driver(const std::vector<std::string>& arguments)
      : host_(HostAt(arguments.at(0))),
        connection_(
            {.token = [token = arguments.at(1)] { return token; }},
            host_ != nullptr ? host_->Player(arguments.at(1)) : client::WebSocket(arguments.at(0))),
        entity_(arguments.at(2)) {
    if (arguments.size() > 3) {
      joined_ = connection_.Join(arguments[3], {.listeners = Reporter()});
    } else {
      follower_ = connection_.Follow(entity_, {.listeners = Reporter()});
    }
  }

  void Poll() {
    connection_.Poll();
    if (host_ != nullptr) {
      for (const std::string& message : host_->Poll()) Say("reply", absl::Base64Escape(message));
    }
    if (world() != nullptr && world()->id() != announced_ && world()->forecast(entity_) != nullptr)
      Say("world", announced_ = world()->id());
  }

  void Obey(const std::vector<std::string>& words) {
    Poll();
    if (host_ != nullptr) host_->Obey(words);
    if (words.at(0) == "execute") {
      std::string bytes;
      v1::Command command;
      if (!absl::Base64Unescape(words.at(2), &bytes) || !command.ParseFromString(bytes))
        std::abort();
      world()->Execute(command, [name = words[1]](const client::Result& result) {
        Say(name, Describe(result));
      });
    } else if (words[0] == "tables") {
      std::string effects;
      for (const v1::AttributeTable& table : world()->forecast(entity_)->tables())
        absl::StrAppend(&effects, absl::StrJoin(table.effects(), " "), " ");
      Say("tables", effects);
    } else if (words[0] == "countdown") {
      for (const v1::ActiveEffect& effect : world()->Find(entity_)->effects()) {
        if (effect.effect() == words.at(1))
          Say("countdown", world()->RemainingUs(effect).value_or(0));
      }
    }
    Poll();
    Say("done", words[0]);
  }

 private:
  client::World* world() const { return joined_ != nullptr ? joined_.get() : follower_->world(); }

  const std::unique_ptr<LocalHost> host_;
  client::Connection connection_;
  const std::string entity_;
  std::unique_ptr<client::World> joined_;
  std::unique_ptr<client::Follower> follower_;
  std::string announced_;
};

}  // namespace
}  // namespace arbiter::test

int main(int count, char** arguments) {
  arbiter::test::Driver driver({arguments + 1, arguments + count});
  std::ios::sync_with_stdio(false);
  for (std::string line;;) {
    driver.Poll();
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (std::cin.rdbuf()->in_avail() <= 0 && poll(&input, 1, 2) == 0) continue;
    if (!std::getline(std::cin, line)) return 0;
    driver.Obey(absl::StrSplit(line, '\t'));
  }
}
