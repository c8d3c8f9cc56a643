// Every call and every command, with every kind of token, on every transport.

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "google/protobuf/json/json.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/grpcpp.h"
#include "gtest/gtest.h"
#include "services/auth/jwt/tokens.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"
#include "tests/harness/web.h"

namespace arbiter::test {
namespace {

using absl::StatusCode;
using google::protobuf::Message;
using google::protobuf::MethodDescriptor;

enum class Least : uint8_t { kPlayer, kServer, kAdmin };

struct Row {
  Least role;
  std::string json;
  StatusCode allowed = StatusCode::kOk;
  bool needs_every_world = false;
};

// The player is ann, whose entity is `hero`. Every request is about the world `w`.
const auto& Calls() {
  static const auto& rows = *new std::map<std::string, Row, std::less<>>{
      {"PublishPack", {Least::kAdmin, R"({"files": [{"path": "a.yaml", "text": "tags: [A]"}]})"}},
      {"CreateWorld",
       {Least::kAdmin, R"({"world": "w", "pack": "arena"})", StatusCode::kAlreadyExists}},
      {"ListWorlds", {Least::kAdmin, "{}"}},
      {"DeleteWorld", {Least::kAdmin, R"({"world": "w-gone"})", StatusCode::kNotFound}},
      {"ListPacks", {Least::kAdmin, "{}"}},
      {"GetPack", {Least::kAdmin, R"({"pack": "arena"})"}},
      {"DiffPacks", {Least::kAdmin, R"({"before": "arena", "after": "arena"})"}},
      {"ListBusyWorlds", {Least::kAdmin, "{}"}},
      {"ListCharacters", {Least::kServer, R"({"player": "ann"})", StatusCode::kOk, true}},
      {"UpgradeWorld", {Least::kAdmin, R"({"world": "w", "pack": "arena"})"}},
      {"Export", {Least::kAdmin, R"({"world": "w"})"}},
      {"Import", {Least::kAdmin, R"({"world": "w"})", StatusCode::kInvalidArgument}},
      {"LocateEntity", {Least::kPlayer, R"({"entity": "hero"})", StatusCode::kNotFound}},
      {"CreateCharacter",
       {Least::kServer, R"({"pack": "arena", "spawn": {"entity": "made"}, "key": "k"})"}},
      {"GetCharacter", {Least::kServer, R"({"character": "hero"})", StatusCode::kNotFound}},
      {"BanSubject", {Least::kAdmin, R"({"subject": "eve"})"}},
      {"UnbanSubject", {Least::kAdmin, R"({"subject": "eve"})"}},
      {"ListBans", {Least::kAdmin, "{}"}},
      {"ListEntries", {Least::kServer, "{}", StatusCode::kOk, true}},
      {"ReadEntries", {Least::kServer, "{}", StatusCode::kOk, true}},
      {"ListHolders", {Least::kServer, R"({"item": "Hammer"})", StatusCode::kOk, true}},
      {"GetRanking", {Least::kServer, R"({"attribute": "Health"})", StatusCode::kOk, true}},
      {"ListSaves", {Least::kAdmin, R"({"character": "hero"})"}},
      {"RestoreCharacter", {Least::kAdmin, R"({"character": "hero"})", StatusCode::kNotFound}},
      {"EraseSubject", {Least::kAdmin, R"({"subject": "eve"})"}},
      {"GetWorld", {Least::kServer, R"({"world": "w"})"}},
      {"GetEntity", {Least::kServer, R"({"world": "w", "entity": "hero"})"}},
      {"ListEntities", {Least::kServer, R"({"world": "w"})"}},
      {"Evaluate", {Least::kServer, R"({"world": "w", "formulas": ["hero.Health"]})"}},
      {"CanActivate",
       {Least::kServer, R"({"world": "w", "activate": {"entity": "hero", "ability": "Skill"}})"}},
      {"ExplainAttribute",
       {Least::kServer, R"({"world": "w", "entity": "hero", "attribute": "Health"})"}},
      {"ExecuteBatches",
       {Least::kServer,
        R"({"requests": [{"world": "w", "command": {"cancel": {"entity": "hero"}}}]})"}},
      {"Execute", {Least::kPlayer, R"({"world": "w", "command": {"cancel": {"entity": "hero"}}})"}},
      {"GetRequest",
       {Least::kPlayer, R"({"world": "w", "requestId": "00000000000000000000000000000001"})",
        StatusCode::kNotFound}},
      {"GetForecast", {Least::kPlayer, R"({"world": "w", "entity": "hero"})"}},
      {"GetCatalogue", {Least::kPlayer, R"({"world": "w"})"}},
      {"GetTooltips", {Least::kPlayer, R"({"world": "w", "entity": "hero"})"}},
      {"Watch", {Least::kPlayer, R"({"worlds": ["w"]})"}},
      {"Session",
       {Least::kPlayer, R"({"id": 1, "getForecast": {"world": "w", "entity": "hero"}})"}},
  };
  return rows;
}

bool IsForSupport(std::string_view call) {
  return absl::c_linear_search(
             std::array{"BanSubject", "UnbanSubject", "RestoreCharacter", "Evaluate", "CanActivate",
                        "ExplainAttribute", "LocateEntity", "DiffPacks", "ReadEntries", "Watch",
                        "Session"},
             call) ||
         call.starts_with("Get") || call.starts_with("List");
}

const auto& Commands() {
  constexpr StatusCode kNotInTheArena = StatusCode::kInvalidArgument;
  static const auto& rows = *new std::multimap<std::string, Row, std::less<>>{
      {"activate", {Least::kPlayer, R"({"entity": "hero", "ability": "Skill"})"}},
      {"activate", {Least::kServer, R"({"entity": "hero", "ability": "SkillHitCheck"})"}},
      {"activate", {Least::kServer, R"({"entity": "hero", "ability": "Equip"})"}},
      {"activate", {Least::kServer, R"({"entity": "orc", "ability": "Attack"})"}},
      {"activate",
       {Least::kServer, R"({"entity": "hero", "ability": "Skill", "values": {"X": 1}})"}},
      {"cancel", {Least::kPlayer, R"({"entity": "hero"})"}},
      {"input", {Least::kPlayer, R"({"entity": "hero", "action": "ACTION_CONFIRM"})"}},
      {"send_targets", {Least::kPlayer, R"({"entity": "hero", "targets": ["orc"]})"}},
      {"atomic", {Least::kPlayer, R"({"commands": [{"cancel": {"entity": "hero"}}]})"}},
      {"atomic",
       {Least::kServer,
        R"({"commands": [{"cancel": {"entity": "hero"}}, {"cancel": {"entity": "orc"}}]})"}},
      {"atomic",
       {Least::kServer,
        R"({"commands": [{"apply": {"effect": "Invincible", "target": "hero"}}]})"}},
      {"send", {Least::kServer, R"({"event": "Event.Character.Weapon.Equip", "target": "hero"})"}},
      {"apply", {Least::kServer, R"({"effect": "Invincible", "target": "hero"})"}},
      {"remove", {Least::kServer, R"({"effect": "SkillCooldown", "target": "hero"})"}},
      {"edit",
       {Least::kServer, R"({"effect": "SkillCooldown", "target": "hero", "remaining": "0s"})"}},
      {"add_tag", {Least::kServer, R"({"entity": "hero", "tag": "State.Invincible"})"}},
      {"remove_tag", {Least::kServer, R"({"entity": "hero", "tag": "State.Dead"})"}},
      {"set", {Least::kServer, R"({"entity": "hero", "attribute": "Health", "base": 9})"}},
      {"move", {Least::kServer, R"({"positions": {"hero": {"x": 1}}})"}},
      {"spawn", {Least::kServer, R"({"entity": "new"})"}},
      {"despawn", {Least::kServer, R"({"entity": "new"})"}},
      {"transfer", {Least::kServer, R"({"entity": "nobody", "to": "w-next"})"}},
      {"park", {Least::kServer, R"({"entity": "nobody"})"}},
      {"modify", {Least::kServer, R"({"entity": "hero", "team": 2})"}},
      {"possess", {Least::kServer, R"({"entity": "hero"})"}},
      {"grant", {Least::kServer, R"({"entity": "hero", "ability": "Skill"})"}},
      {"revoke", {Least::kServer, R"({"entity": "hero", "ability": "Unequip"})"}},
      {"set_level", {Least::kServer, R"({"entity": "hero", "ability": "Skill", "level": 9})"}},
      {"add_attributes", {Least::kServer, R"({"entity": "hero", "set": "Skill"})"}},
      {"remove_attributes", {Least::kServer, R"({"entity": "orc", "set": "Skill"})"}},
      {"add_items", {Least::kServer, R"({"entity": "hero", "item": "Any"})", kNotInTheArena}},
      {"edit_item", {Least::kServer, R"({"entity": "hero", "item": "Any"})", kNotInTheArena}},
      {"set_container",
       {Least::kServer, R"({"entity": "hero", "container": "Any"})", kNotInTheArena}},
      {"remove_items", {Least::kPlayer, R"({"entity": "hero", "item": "Any"})", kNotInTheArena}},
      {"drop_items", {Least::kPlayer, R"({"entity": "hero", "item": "Any"})", kNotInTheArena}},
      {"use_item", {Least::kPlayer, R"({"entity": "hero", "item": "Any"})", kNotInTheArena}},
      {"exchange",
       {Least::kPlayer, R"({"entity": "hero", "with": "orc", "give": {"Any": 1}})",
        kNotInTheArena}},
      {"move_items", {Least::kPlayer, R"({"entity": "hero", "to": "orc"})"}},
      {"collect_items", {Least::kPlayer, R"({"entity": "hero", "from": "orc"})"}},
      {"collect_items", {Least::kServer, R"({"entity": "orc", "from": "hero"})"}},
      {"mail", {Least::kServer, R"({"entity": "hero", "to": "orc", "world": "w"})"}},
      {"claim_mail", {Least::kPlayer, R"({"entity": "hero"})"}},
      {"claim_mail", {Least::kServer, R"({"entity": "orc"})"}},
      {"return_mail", {Least::kPlayer, R"({"entity": "hero", "letter": "0000000000000001-1"})"}},
      {"offer_trade", {Least::kPlayer, R"({"entity": "hero", "with": "orc"})"}},
      {"offer_trade", {Least::kServer, R"({"entity": "orc", "with": "hero"})"}},
      {"accept_trade", {Least::kPlayer, R"({"entity": "hero", "with": "orc", "version": 1})"}},
      {"accept_trade", {Least::kServer, R"({"entity": "orc", "with": "hero", "version": 1})"}},
      {"cancel_trade", {Least::kPlayer, R"({"entity": "hero", "with": "orc"})"}},
      {"advance", {Least::kServer, R"({"by": "1s"})"}},
      {"set_clock", {Least::kServer, R"({"rate": 2})"}},
      {"trace", {Least::kServer, R"({"count": 0})"}},
      {"advance_clock", {Least::kServer, R"({"clock": "Turn"})", kNotInTheArena}},
      {"start_experience", {Least::kServer, R"({"experience": "Any"})", kNotInTheArena}},
  };
  return rows;
}

const google::protobuf::ServiceDescriptor& Api() {
  return *v1::ExecuteRequest::descriptor()->file()->FindServiceByName("ArbiterService");
}

std::unique_ptr<Message> New(const google::protobuf::Descriptor* type,
                             std::string_view json = "{}") {
  std::unique_ptr<Message> message(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
  CHECK_OK(google::protobuf::json::JsonStringToMessage(json, message.get()));
  return message;
}

StatusCode CodeOf(const v1::SessionResponse& response) {
  return response.kind_case() == v1::SessionResponse::KIND_NOT_SET
             ? StatusCode::kUnknown
             : static_cast<StatusCode>(response.error().code());
}

// The call as a message of a session.
std::string InSession(const MethodDescriptor& method, const std::string& json) {
  if (method.name() == "Session") return json;
  std::string field(method.name());
  field[0] = absl::ascii_tolower(field[0]);
  return absl::StrCat(R"({"id": 1, ")", field, R"(": )", json, "}");
}

class AccessTest : public testing::Test {
 protected:
  AccessTest() {
    const Caller admin(up_.address(), Token("admin"));
    admin.CreateArena("w", v1::CLOCK_MANUAL);
    admin.Execute("w", "modify { entity: 'hero' player { value: 'ann' } }").value();
  }

  // Any kind of call looks the same on the wire as a stream, and its first reply settles it.
  StatusCode OverGrpc(const MethodDescriptor& method, const std::string& json,
                      const std::string& token) {
    grpc::ClientContext context;
    if (!token.empty()) context.AddMetadata("authorization", "Bearer " + token);
    grpc::CompletionQueue queue;
    const auto finished = [&] {
      void* tag = nullptr;
      bool ok = false;
      return queue.Next(&tag, &ok) && ok;
    };
    const auto call = stub_.PrepareCall(
        &context, absl::StrCat("/", Api().full_name(), "/", method.name()), &queue);
    const auto request = New(method.input_type(), json);
    const auto response = New(method.output_type());
    call->StartCall(this);
    finished();
    method.client_streaming() ? call->Write(*request, this) : call->WriteLast(*request, {}, this);
    finished();
    call->Read(response.get(), this);
    const bool answered = finished();
    if (answered) context.TryCancel();
    grpc::Status status;
    call->Finish(&status, this);
    finished();
    if (!answered) return static_cast<StatusCode>(status.error_code());
    if (const auto* batch =
            google::protobuf::DynamicCastMessage<v1::ExecuteBatchesResponse>(response.get()))
      return static_cast<StatusCode>(batch->results(0).error().code());
    const auto* reply = google::protobuf::DynamicCastMessage<v1::SessionResponse>(response.get());
    return reply == nullptr ? StatusCode::kOk : CodeOf(*reply);
  }

  StatusCode OverHttp(const MethodDescriptor& method, const std::string& json,
                      const std::string& token) const {
    const WebResponse response =
        WebCall(web_, "POST", absl::StrCat("/v1/", method.name()), Bearer(token), json);
    v1::Error error;
    if (response.status != 200)
      CHECK_OK(google::protobuf::json::JsonStringToMessage(response.body, &error));
    return static_cast<StatusCode>(error.code());
  }

  StatusCode OverWebSocket(const std::string& message, const std::string& token) const {
    WebSocket socket(web_);
    if (!token.empty())
      socket.Send(absl::StrCat(R"({"id": 9, "authenticate": {"token": ")", token, R"("}})"));
    return CodeOf(socket.Ask(message));
  }

  void Expect(const MethodDescriptor& method, const std::string& json, const std::string& token,
              StatusCode code) {
    const std::string message = InSession(method, json);
    EXPECT_EQ(OverGrpc(method, json, token), code) << "over gRPC";
    EXPECT_EQ(OverGrpc(*Api().FindMethodByName("Session"), message, token), code)
        << "in a gRPC session";
    EXPECT_EQ(OverWebSocket(message, token), code) << "over a WebSocket";
    if (method.name() != "Session") EXPECT_EQ(OverHttp(method, json, token), code) << "over HTTP";
  }

  std::string Sign(auth::Role role, std::vector<std::string> worlds, int hours = 1) const {
    auth::Caller caller{role, "ann"};
    if (!worlds.empty())
      caller.worlds = std::make_shared<const std::vector<std::string>>(std::move(worlds));
    return key_.Sign(caller, std::chrono::hours(hours));
  }

  void TryEveryToken(const MethodDescriptor& method, const std::string& json, const Row& row) {
    using enum auth::Role;
    SCOPED_TRACE(absl::StrCat(method.name(), " ", json));
    const auto if_at_least = [&](Least role) {
      return role >= row.role ? row.allowed : StatusCode::kPermissionDenied;
    };
    // A player finds its own character in any world, so that it can ask for a token for that.
    const StatusCode elsewhere =
        method.name() == "LocateEntity" ? row.allowed : StatusCode::kPermissionDenied;
    const std::string forged =
        auth::Key::FromSecret(auth::Key::NewSecret())->Sign({kAdmin, "ann"}, std::chrono::hours(1));
    std::vector<std::tuple<const char*, std::string, StatusCode>> tokens = {
        {"no token", "", StatusCode::kUnauthenticated},
        {"expired", Sign(kAdmin, {}, -1), StatusCode::kUnauthenticated},
        {"wrongly signed", forged, StatusCode::kUnauthenticated},
        {"gateway", Sign(kGateway, {}), StatusCode::kPermissionDenied},
        {"player of no world", Sign(kPlayer, {}), elsewhere},
        {"player of other worlds", Sign(kPlayer, {"x", "ww*"}), elsewhere},
        {"player", Sign(kPlayer, {"w"}), if_at_least(Least::kPlayer)},
        {"server of this world", Sign(kServer, {"w*", "home:*"}),
         row.needs_every_world ? StatusCode::kPermissionDenied : if_at_least(Least::kServer)},
        {"server", Sign(kServer, {}), if_at_least(Least::kServer)},
        {"support", Sign(kSupport, {}),
         IsForSupport(method.name()) ? row.allowed : StatusCode::kPermissionDenied},
        {"admin", Sign(kAdmin, {}), if_at_least(Least::kAdmin)}};
    // Each command of a batch is refused alone, which OverGrpc alone looks for.
    for (const auth::Role role : {kServer, kAdmin}) {
      const bool reads_packs =
          role == kAdmin && (method.name() == "GetPack" || method.name() == "DiffPacks");
      if (method.name() == "ExecuteBatches") {
        EXPECT_EQ(OverGrpc(method, json, Sign(role, {"x"})), StatusCode::kPermissionDenied);
      } else {
        tokens.emplace_back("limited to another world", Sign(role, {"x"}),
                            reads_packs ? row.allowed : StatusCode::kPermissionDenied);
      }
    }
    for (const auto& [name, token, code] : tokens) {
      SCOPED_TRACE(name);
      Expect(method, json, token, code);
    }
  }

  std::filesystem::path data_ = NewFolder();
  Service up_ = Service::Up(data_, {"--player-rate", "0", "--key", std::string(kSecret)});
  std::string web_ = up_.web_address();
  auth::Key key_ = *auth::Key::FromSecret(kSecret);
  grpc::TemplatedGenericStub<Message, Message> stub_{
      grpc::CreateChannel(up_.address(), grpc::InsecureChannelCredentials())};
};

TEST_F(AccessTest, EveryCall) {
  for (int i = 0; i < Api().method_count(); ++i) {
    const auto row = Calls().find(Api().method(i)->name());
    ASSERT_NE(row, Calls().end()) << Api().method(i)->name() << " needs a row";
    TryEveryToken(*Api().method(i), row->second.json, row->second);
  }
  // A session has each of the other calls, and two messages of its own.
  EXPECT_EQ(v1::SessionRequest::descriptor()->oneof_decl(0)->field_count(),
            Api().method_count() - 1 + 2);
}

TEST_F(AccessTest, EveryCommand) {
  const google::protobuf::Descriptor& kinds = *v1::Command::descriptor();
  for (int i = 0; i < kinds.field_count(); ++i)
    EXPECT_TRUE(Commands().contains(kinds.field(i)->name()))
        << kinds.field(i)->name() << " needs a row";
  for (const auto& [kind, row] : Commands())
    TryEveryToken(*Api().FindMethodByName("Execute"),
                  absl::StrCat(R"({"world": "w", "command": {")", kind, R"(": )", row.json, "}}"),
                  row);
}

TEST_F(AccessTest, OnlyAServerGetsATraceOrSpeaksForAPlayer) {
  for (const char* option : {R"("explain": true)", R"("dryRun": true)", R"("asPlayer": "ann")"}) {
    TryEveryToken(
        *Api().FindMethodByName("Execute"),
        absl::StrCat(R"({"world": "w", "command": {"cancel": {"entity": "hero"}}, )", option, "}"),
        {Least::kServer});
  }
  TryEveryToken(*Api().FindMethodByName("GetForecast"), R"({"world": "w", "entity": "orc"})",
                {Least::kServer});
}

TEST_F(AccessTest, ALimitedAdminListsOnlyAPrefixThatItCovers) {
  const std::string token = Sign(auth::Role::kAdmin, {"zone-*", "w"});
  for (const auto& [prefix, code] : {std::pair("zone-", StatusCode::kOk),
                                     {"zone-7", StatusCode::kOk},
                                     {"zone", StatusCode::kPermissionDenied},
                                     {"w", StatusCode::kPermissionDenied}})
    Expect(*Api().FindMethodByName("ListWorlds"), absl::StrCat(R"({"prefix": ")", prefix, "\"}"),
           token, code);
}

TEST_F(AccessTest, SupportGrantsOnlyToACharacterWithAReceiptAndBansNoServer) {
  const std::string token = Sign(auth::Role::kSupport, {});
  const auto expect = [&](std::string_view to, std::string_view command, StatusCode code) {
    SCOPED_TRACE(absl::StrCat(to, command));
    Expect(*Api().FindMethodByName("Execute"),
           absl::StrCat("{", to, R"(, "command": )", command, "}"), token, code);
  };
  constexpr std::string_view kPaid = R"("character": "nobody", "receipt": "r")";
  constexpr std::string_view kGrant = R"({"addItems": {"item": "Any"}})";
  expect(kPaid, kGrant, StatusCode::kNotFound);
  expect(kPaid, absl::StrCat(R"({"atomic": {"commands": [)", kGrant, "]}}"), StatusCode::kNotFound);
  expect(R"("character": "nobody")", kGrant, StatusCode::kPermissionDenied);
  expect(R"("world": "w")", kGrant, StatusCode::kPermissionDenied);
  for (const char* other : {R"({"addItems": {"entity": "orc", "item": "Any"}})",
                            R"({"despawn": {}})", R"({"atomic": {"commands": [{"despawn": {}}]}})"})
    expect(kPaid, other, StatusCode::kPermissionDenied);
  Expect(*Api().FindMethodByName("BanSubject"), R"({"subject": "game", "server": true})", token,
         StatusCode::kPermissionDenied);
}

}  // namespace
}  // namespace arbiter::test
