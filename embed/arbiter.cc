// The C entry points. They check their arguments, and keep exceptions in.

#include "embed/arbiter.h"

#include <algorithm>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "embed/backend.h"
#include "embed/save_file.h"
#include "google/protobuf/json/json.h"
#include "protocol/interest.h"
#include "services/runtime/version.h"
#include "utf8_validity.h"

struct ArbiterBackend {
  arbiter::embed::Backend backend;
  std::string error;
  std::string received;
  // From a call that found the buffer too small, until something may have changed.
  std::optional<std::string> save;
  // An exception has passed through Abseil or Protocol Buffers, which are not written for that.
  // Even destroying what is left could crash.
  bool failed = false;
};

namespace arbiter::embed {
namespace {

using Result = absl::StatusOr<ArbiterStatus>;

const char* const kFailure =
    "the backend has failed, most likely for lack of memory; create another, and load a save";

Result Done(const absl::Status& status) { return status.ok() ? Result(ARBITER_OK) : status; }

template <typename Call>
ArbiterStatus Guarded(ArbiterBackend* self, Call call) noexcept {
  if (self == nullptr) return ARBITER_INVALID_ARGUMENT;
  if (self->failed) return ARBITER_INTERNAL;
  try {
    const Result result = call();
    if (result.ok()) return *result;
    self->error = result.status().message();
    return result.status().raw_code();
  } catch (...) {
    self->failed = true;
    return ARBITER_INTERNAL;
  }
}

absl::Status IsNull(std::string_view name) {
  return absl::InvalidArgumentError(absl::StrCat(name, ": is null"));
}

absl::StatusOr<std::string_view> BytesOf(std::string_view name, const void* bytes, size_t size) {
  if (size == 0) return std::string_view();
  if (bytes == nullptr) return IsNull(name);
  return std::string_view(static_cast<const char*>(bytes), size);
}

absl::StatusOr<std::string> IdOf(std::string_view name, const char* text) {
  std::string id = text == nullptr ? "" : text;
  if (!utf8_range::IsStructurallyValid(id))
    return absl::InvalidArgumentError(absl::StrCat(name, ": is not UTF-8"));
  ABSL_RETURN_IF_ERROR(CheckId(name, id));
  return id;
}

absl::StatusOr<LocalSession*> SessionOf(const ArbiterBackend& self, ArbiterSession session) {
  if (LocalSession* found = self.backend.Find(session)) return found;
  return absl::NotFoundError("session: is not open");
}

absl::StatusOr<std::shared_ptr<const std::vector<std::string>>> WorldsOf(
    const ArbiterCaller& caller) {
  if (caller.world_count == 0) return nullptr;
  if (caller.worlds == nullptr) return IsNull("caller.worlds");
  auto worlds = std::make_shared<std::vector<std::string>>();
  for (size_t i = 0; i < caller.world_count; ++i) {
    ABSL_ASSIGN_OR_RETURN(worlds->emplace_back(), IdOf("caller.worlds", caller.worlds[i]));
  }
  return worlds;
}

absl::StatusOr<auth::Caller> CallerOf(const ArbiterCaller& given) {
  const std::optional<auth::Role> role = auth::RoleNamed(given.role == nullptr ? "" : given.role);
  if (!role || *role == auth::Role::kGateway)
    return absl::InvalidArgumentError("caller.role: expected admin, support, server or player");
  auth::Caller caller{*role};
  ABSL_ASSIGN_OR_RETURN(caller.subject, IdOf("caller.subject", given.subject));
  ABSL_ASSIGN_OR_RETURN(caller.worlds, WorldsOf(given));
  if (caller.role == auth::Role::kPlayer && caller.worlds == nullptr)
    return absl::InvalidArgumentError(R"(caller.worlds: a player needs one; "*" stands for all)");
  if (given.interest == nullptr) return caller;
  auto interest = std::make_shared<v1::Interest>();
  if (!google::protobuf::json::JsonStringToMessage(given.interest, interest.get()).ok()) {
    return absl::InvalidArgumentError(
        R"(caller.interest: expected JSON, such as {"around": "hero", "radius": 50})");
  }
  ABSL_RETURN_IF_ERROR(CheckInterest(*interest));
  caller.interest = std::move(interest);
  return caller;
}

}  // namespace
}  // namespace arbiter::embed

// NOLINTBEGIN(readability-identifier-naming,google-build-using-namespace)
using namespace arbiter;
using namespace arbiter::embed;

const char* arbiter_version() {
  return kVersion.data();  // NOLINT(bugprone-suspicious-stringview-data-usage): it is a literal.
}

ArbiterBackend* arbiter_create(int64_t now_us) {
  try {
    return IsUsableTime(Micros(now_us)) ? new ArbiterBackend{Backend(Micros(now_us))} : nullptr;
  } catch (...) {
    return nullptr;
  }
}

void arbiter_destroy(ArbiterBackend* backend) {
  if (backend != nullptr && !backend->failed) delete backend;
}

const char* arbiter_error(const ArbiterBackend* backend) {
  if (backend == nullptr) return "backend: is null";
  return backend->failed ? kFailure : backend->error.c_str();
}

ArbiterStatus arbiter_publish(ArbiterBackend* backend, const void* bundle, size_t size) {
  return Guarded(backend, [&]() -> Result {
    backend->save.reset();
    ABSL_ASSIGN_OR_RETURN(const std::string_view bytes, BytesOf("bundle", bundle, size));
    return Done(backend->backend.Publish(bytes));
  });
}

ArbiterStatus arbiter_tick(ArbiterBackend* backend, int64_t now_us, int64_t budget_us) {
  return Guarded(backend, [&] {
    backend->save.reset();
    return Done(backend->backend.Tick(Micros(now_us), Micros(budget_us)));
  });
}

ArbiterStatus arbiter_open(ArbiterBackend* backend, const ArbiterCaller* caller, int32_t encoding,
                           ArbiterSession* session) {
  return Guarded(backend, [&]() -> Result {
    if (session == nullptr) return IsNull("session");
    *session = 0;
    if (caller == nullptr) return IsNull("caller");
    if (encoding != ARBITER_BINARY && encoding != ARBITER_JSON)
      return absl::InvalidArgumentError("encoding: expected ARBITER_BINARY or ARBITER_JSON");
    ABSL_ASSIGN_OR_RETURN(auth::Caller checked, CallerOf(*caller));
    *session = backend->backend.Open(std::move(checked), encoding == ARBITER_JSON
                                                             ? gateway::WireFormat::kJson
                                                             : gateway::WireFormat::kBinary);
    return ARBITER_OK;
  });
}

ArbiterStatus arbiter_close(ArbiterBackend* backend, ArbiterSession session) {
  return Guarded(backend, [&]() -> Result {
    ABSL_RETURN_IF_ERROR(SessionOf(*backend, session).status());
    backend->backend.Close(session);
    return ARBITER_OK;
  });
}

ArbiterStatus arbiter_send(ArbiterBackend* backend, ArbiterSession session, const void* message,
                           size_t size) {
  return Guarded(backend, [&]() -> Result {
    ABSL_ASSIGN_OR_RETURN(const LocalSession* sender, SessionOf(*backend, session));
    ABSL_ASSIGN_OR_RETURN(const std::string_view bytes, BytesOf("message", message, size));
    return sender->ended() ? ARBITER_ENDED : Done(backend->backend.Send(session, bytes));
  });
}

ArbiterStatus arbiter_receive(ArbiterBackend* backend, ArbiterSession session, const void** message,
                              size_t* size) {
  return Guarded(backend, [&]() -> Result {
    if (message == nullptr || size == nullptr) return IsNull(size == nullptr ? "size" : "message");
    *message = nullptr;
    *size = 0;
    ABSL_ASSIGN_OR_RETURN(LocalSession* const receiver, SessionOf(*backend, session));
    if (!receiver->TakeMessage(backend->received))
      return receiver->ended() ? ARBITER_ENDED : ARBITER_EMPTY;
    *message = backend->received.c_str();
    *size = backend->received.size();
    return ARBITER_OK;
  });
}

ArbiterStatus arbiter_save(ArbiterBackend* backend, void* buffer, size_t capacity, size_t* size) {
  return Guarded(backend, [&]() -> Result {
    if (size == nullptr) return IsNull("size");
    *size = 0;
    if (buffer == nullptr && capacity != 0) return IsNull("buffer");
    if (!backend->save) {
      ABSL_ASSIGN_OR_RETURN(backend->save, backend->backend.Save());
    }
    *size = backend->save.value().size();
    if (capacity < *size) return ARBITER_TOO_SMALL;
    std::ranges::copy(backend->save.value(), static_cast<char*>(buffer));
    backend->save.reset();
    return ARBITER_OK;
  });
}

ArbiterStatus arbiter_load(ArbiterBackend* backend, const void* save, size_t size) {
  return Guarded(backend, [&]() -> Result {
    backend->save.reset();
    ABSL_ASSIGN_OR_RETURN(const std::string_view bytes, BytesOf("save", save, size));
    return Done(backend->backend.Load(bytes));
  });
}

// NOLINTEND(readability-identifier-naming,google-build-using-namespace)
