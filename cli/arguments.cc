#include "cli/arguments.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/time/time.h"
#include "google/protobuf/util/time_util.h"
#include "services/runtime/posix/loopback.h"
#include "utf8_validity.h"

namespace arbiter::cli {

CLI::Option* Argument(Flags& flags, const std::string& name, const Take& take,
                      const std::string& help) {
  const auto checked = [name, take](const std::string& text) {
    if (!utf8_range::IsStructurallyValid(text)) throw CLI::ValidationError(name, "is not UTF-8");
    take(text);
  };
  return flags.app()
      .add_option_function<std::string>(name, checked, help)
      ->required(!name.starts_with("--"));
}

CLI::Option* Argument(Flags& flags, const std::string& name, std::string& value,
                      const std::string& help) {
  return Argument(flags, name, [&value](const std::string& text) { value = text; }, help);
}

void WorldArgument(Flags& flags, std::string& world) {
  Argument(flags, "WORLD", world, "The world's ID");
}

void EntityArgument(Flags& flags, std::string& entity) {
  Argument(flags, "ENTITY", entity, "The entity's ID");
}

void KeyFlags(Flags& flags, KeySource& key) {
  flags.Value("key", key.secret,
              "The secret that signs tokens. Prefer the variable or a file: others can see a flag");
  flags.Value("key-file", key.file, "A file that holds that secret")->type_name("FILE");
}

void RemoteFlags(Flags& flags, Remote& remote, const std::string& help) {
  flags.Value("server", remote.address, help)->type_name("HOST:PORT");
  flags.Value("token", remote.token, "An admin's token for that gateway");
  KeyFlags(flags, remote.key);
  flags.Value("data", remote.key.data_folder, "Without those, the `arbiter up` whose key to use")
      ->type_name("DIR");
  flags.Value("subject", remote.subject, "Who to act as, when given the key instead of a token");
  flags.Switch("tls", remote.tls, "Connect with TLS. Either of the next two implies it");
  flags
      .Value("tls-authority", remote.authority_file,
             "What signs its certificate. The default is the system's")
      ->type_name("FILE");
  flags.Value("tls-name", remote.tls_name, "The name in its certificate. The default is its host");
  flags.Time("wait", remote.wait, absl::ZeroDuration(), absl::Hours(1),
             "How long to wait for the gateway to be serving");
}

Runner WithCaller(Flags& flags, std::function<Exit(const GatewayCaller&)> act) {
  auto remote = std::make_shared<Remote>(Remote{Loopback(kDefaultPort).ToString()});
  auto json = std::make_shared<bool>();
  flags.Switch("json", *json, "Print the API's replies as JSON, one to a line");
  RemoteFlags(flags, *remote, "The gateway");
  return [remote, json, act = std::move(act)]() -> Exit {
    ABSL_ASSIGN_OR_RETURN(client::Client client, Connect(*remote));
    return act(GatewayCaller(std::move(client), *json));
  };
}

void PositionOption(Flags& flags, const std::function<v1::Position*()>& position) {
  const auto place = [position](std::vector<double> at) {
    at.resize(3);
    position()->set_x(at[0]);
    position()->set_y(at[1]);
    position()->set_z(at[2]);
  };
  flags.app()
      .add_option_function<std::vector<double>>("--at", place, "Its position")
      ->delimiter(',')
      ->expected(2, 3)
      ->type_name("X,Y[,Z]");
}

CLI::Option* TimeArgument(Flags& flags, const std::string& name,
                          const std::function<google::protobuf::Duration*()>& time,
                          const std::string& help) {
  const auto parse = [name, time](const std::string& text) {
    absl::Duration span;
    if (!ParseTime(text, span) || span < absl::ZeroDuration() || span > absl::Hours(1'000'000))
      throw CLI::ValidationError(name, "expected a time in ms, s, m, h or d, such as 1.5s");
    *time() =
        google::protobuf::util::TimeUtil::MicrosecondsToDuration(absl::ToInt64Microseconds(span));
  };
  return Argument(flags, name, parse, help)->type_name("TIME");
}

}  // namespace arbiter::cli
