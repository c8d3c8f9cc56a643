#include "embed/testing/rig.h"

#include <array>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "common/testing/protos.h"
#include "engine/host/sealed_file.h"

namespace arbiter::test {

std::string BundleOf(const v1::PublishPackRequest& pack) {
  return engine::Seal(engine::kBundleFile, pack.SerializeAsString());
}

std::string BundleOf(std::string_view name, std::string_view rules) {
  v1::PublishPackRequest pack;
  pack.set_name(name);
  pack.add_files()->set_path("pack.yaml");
  pack.mutable_files(0)->set_text(rules);
  return BundleOf(pack);
}

LibraryRig::LibraryRig(Micros start)
    : now_(start), backend_(arbiter_create(start.count()), arbiter_destroy) {
  CHECK(backend_ != nullptr);
}

ArbiterStatus LibraryRig::Publish(std::string_view bundle) const {
  return arbiter_publish(get(), bundle.data(), bundle.size());
}

ArbiterStatus LibraryRig::Load(std::string_view save) const {
  return arbiter_load(get(), save.data(), save.size());
}

std::string LibraryRig::Save() const {
  size_t size = 0;
  CHECK_EQ(arbiter_save(get(), nullptr, 0, &size), ARBITER_TOO_SMALL) << error();
  std::string save(size, '\0');
  CHECK_EQ(arbiter_save(get(), save.data(), size, &size), ARBITER_OK) << error();
  return save;
}

ArbiterStatus LibraryRig::Tick(Micros step, Micros budget) {
  return arbiter_tick(get(), (now_ += step).count(), budget.count());
}

ArbiterSession LibraryRig::Open(const char* role, const char* subject) const {
  const std::array all = {"*"};
  const ArbiterCaller caller{role, subject, all.data(),
                             std::string_view(role) == "player" ? 1U : 0U};
  ArbiterSession session = 0;
  CHECK_EQ(arbiter_open(get(), &caller, ARBITER_BINARY, &session), ARBITER_OK) << error();
  return session;
}

ArbiterStatus LibraryRig::Send(ArbiterSession session, std::string_view request) const {
  const std::string bytes = Parse<v1::SessionRequest>(request).SerializeAsString();
  return arbiter_send(get(), session, bytes.data(), bytes.size());
}

std::vector<v1::SessionResponse> LibraryRig::Receive(ArbiterSession session) const {
  std::vector<v1::SessionResponse> responses;
  const void* bytes = nullptr;
  for (size_t size = 0; arbiter_receive(get(), session, &bytes, &size) == ARBITER_OK;)
    CHECK(responses.emplace_back().ParseFromString(
        std::string_view(static_cast<const char*>(bytes), size)));
  return responses;
}

v1::SessionResponse LibraryRig::Call(v1::SessionRequest call) {
  const ArbiterSession session = Open("admin", "test");
  call.set_id(1);
  const std::string bytes = call.SerializeAsString();
  CHECK_EQ(arbiter_send(get(), session, bytes.data(), bytes.size()), ARBITER_OK) << error();
  CHECK_EQ(Tick(), ARBITER_OK) << error();
  const std::vector<v1::SessionResponse> responses = Receive(session);
  arbiter_close(get(), session);
  CHECK_EQ(responses.size(), 1U) << Text(call);
  return responses.front();
}

v1::SessionResponse LibraryRig::Call(std::string_view call) {
  return Call(Parse<v1::SessionRequest>(call));
}

v1::Outcome LibraryRig::Run(std::string_view world, std::string_view command) {
  const v1::SessionResponse response =
      Call(absl::StrCat("execute { world: '", world, "' command { ", command, " } }"));
  CHECK(response.execute().outcome().accepted()) << Text(response);
  return response.execute().outcome();
}

double LibraryRig::Number(std::string_view world, std::string_view formula) {
  const v1::SessionResponse response =
      Call(absl::StrCat("evaluate { world: '", world, "' formulas: '", formula, "' }"));
  CHECK(response.has_evaluate() && response.evaluate().values(0).has_number()) << Text(response);
  return response.evaluate().values(0).number();
}

}  // namespace arbiter::test
