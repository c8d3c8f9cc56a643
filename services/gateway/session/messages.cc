#include "services/gateway/session/messages.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <tuple>
#include <utility>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "arbiter/v1/service.writer.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "google/protobuf/json/json.h"
#include "services/runtime/json.h"
#include "services/runtime/value_count.h"

namespace arbiter::gateway {
namespace {

constexpr size_t kLongestParseError = 400;

absl::Status FromJson(std::string_view json, google::protobuf::Message& message) {
  if (json.size() >= kSmallestCountedBytes) ABSL_RETURN_IF_ERROR(CheckJsonValueCount(json));
  absl::Status status = google::protobuf::json::JsonStringToMessage(json, &message);
  if (status.ok()) return status;
  // The cause comes last, after a path that can be long, and can quote any bytes.
  std::string why(status.message());
  if (why.size() > kLongestParseError)
    why.replace(kLongestParseError / 2, why.size() - kLongestParseError, "...");
  std::ranges::replace_if(why, [](char c) { return !absl::ascii_isprint(c); }, '?');
  absl::RemoveExtraAsciiWhitespace(&why);
  return absl::InvalidArgumentError(why);
}

absl::Status FromBinary(std::string_view bytes, v1::SessionRequest& request) {
  if (bytes.size() >= kSmallestCountedBytes) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size.
    google::protobuf::io::ArrayInputStream stream(bytes.data(), static_cast<int>(bytes.size()));
    ABSL_RETURN_IF_ERROR(CheckValueCount(stream, *v1::SessionRequest::descriptor()));
  }
  if (request.ParseFromString(bytes)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "the message cannot be parsed as arbiter.v1.SessionRequest; it is "
      "malformed, is nested too deeply or has text that is not UTF-8");
}

// The ID of a message that cannot be parsed, or 0. Any message type with an `id` will do to read
// it.
uint32_t IdIn(WireFormat format, std::string_view bytes) {
  // Every encoder writes the `id` first, in at most this many bytes.
  constexpr size_t kIdBytes = 6;
  v1::Unwatch envelope;
  if (format == WireFormat::kJson) {
    std::ignore = google::protobuf::json::JsonStringToMessage(bytes, &envelope,
                                                              {.ignore_unknown_fields = true});
  } else {
    std::ignore = envelope.ParseFromString(bytes.substr(0, kIdBytes));
  }
  return envelope.id();
}

}  // namespace

absl::Status ParseMessage(WireFormat format, std::string_view bytes, v1::SessionRequest& request) {
  absl::Status status =
      format == WireFormat::kJson ? FromJson(bytes, request) : FromBinary(bytes, request);
  if (!status.ok()) {
    request.Clear();
    request.set_id(IdIn(format, bytes));
  }
  return status;
}

ParsedRequest ParseMessage(WireFormat format, std::string_view bytes) {
  ParsedRequest parsed;
  parsed.status = ParseMessage(format, bytes, parsed.request);
  return parsed;
}

ParsedRequest ParseBody(std::string_view json, const google::protobuf::FieldDescriptor& call) {
  ParsedRequest parsed;
  parsed.request.set_id(1);
  parsed.status =
      FromJson(json.empty() ? "{}" : json,
               *v1::SessionRequest::GetReflection()->MutableMessage(&parsed.request, &call));
  return parsed;
}

v1::SessionResponse ExecutedResponse(uint32_t id, std::string_view execute) {
  v1::SessionResponse response;
  response.set_id(id);
  std::ignore =
      response.mutable_execute()->ParseFromString(execute);  // A resolver's outcomes parse.
  return response;
}

// Only an `Any` can fail to print, and the API has none.
std::string EncodeMessage(WireFormat format, v1::SessionResponse response) {
  return format == WireFormat::kJson ? ToJson(std::move(response)).value_or("")
                                     : response.SerializeAsString();
}

std::string EncodeMessage(WireFormat format, uint32_t id, const Update& update) {
  if (format == WireFormat::kBinary) {
    return Encode<v1::SessionResponse>([&](const auto& out) {
      out.set_id(id);
      update.Write(out.watch());
    });
  }
  std::string json = absl::StrCat(R"({"id":)", id, R"(,"watch":)");
  update.AppendJson(json);
  json += '}';
  return json;
}

}  // namespace arbiter::gateway
