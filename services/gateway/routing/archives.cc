#include "services/gateway/routing/archives.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/host/archive_file.h"
#include "engine/host/records.h"
#include "services/gateway/routing/packs.h"
#include "services/runtime/then.h"

namespace arbiter::gateway {
namespace {

using ExportDone = Callback<absl::StatusOr<v1::ExportResponse>>;

// The part of a history that is still to be exported. The page token encodes this.
struct Rest {
  uint64_t after = 0;
  uint64_t last = 0;

  std::string ToString() const { return absl::StrCat(after, "-", last); }

  static std::optional<Rest> Parse(std::string_view text) {
    const std::vector<std::string_view> parts = absl::StrSplit(text, '-');
    Rest rest;
    const bool parsed = parts.size() == 2 && absl::SimpleAtoi(parts[0], &rest.after) &&
                        absl::SimpleAtoi(parts[1], &rest.last);
    return parsed ? std::optional(rest) : std::nullopt;
  }
};

absl::StatusOr<v1::ExportResponse> PageOf(const std::vector<std::string>& records, Rest rest) {
  constexpr size_t kPageBytes = size_t{1} << 20U;
  internal::Archive chunk;
  chunk.set_format(engine::kStoredFormat);
  size_t bytes = 0;
  bool more = false;
  for (const std::string& stored : records) {
    internal::HistoryRecord record;
    ABSL_RETURN_IF_ERROR(engine::ParseRecord(stored, record));
    if (record.version().sequence() > rest.last || bytes > kPageBytes) break;
    bytes += stored.size();
    rest.after = record.version().sequence();
    more = rest.after < rest.last;
    *chunk.add_history() = std::move(record);
  }
  v1::ExportResponse response;
  response.set_archive(engine::WriteArchive(chunk));
  if (more) response.set_next_page_token(rest.ToString());
  return response;
}

void ExportHistory(Environment& env, const v1::ExportRequest& request, ExportDone done) {
  const std::optional<Rest> rest = Rest::Parse(request.page_token());
  if (!rest) {
    std::move(done)(absl::InvalidArgumentError("page_token: did not come from Export"));
  } else {
    env.store.ReadHistory(request.world(), rest->after,
                          Then<std::vector<std::string>>(
                              std::move(done), [rest](const auto& records, ExportDone reply) {
                                std::move(reply)(PageOf(records, *rest));
                              }));
  }
}

}  // namespace

void Export(Environment& env, Router& router, const v1::ExportRequest& request, ExportDone done) {
  if (!request.page_token().empty()) {
    ExportHistory(env, request, std::move(done));
    return;
  }
  internal::Operation operation;
  operation.set_export_(request.entity());
  const auto add_pack = [&env, with_journal = request.with_journal()](
                            internal::OperationResult result, ExportDone reply) {
    const internal::Archive& copy = result.archive();
    const std::string pack_id =
        copy.has_parcel() ? copy.parcel().pack_id() : copy.header().pack_id();
    ReadPack(env, pack_id,
             Then<v1::GetPackResponse>(
                 std::move(reply), [with_journal, archive = std::move(*result.mutable_archive())](
                                       v1::GetPackResponse pack, ExportDone answer) mutable {
                   *archive.mutable_pack() = std::move(*pack.mutable_files());
                   v1::ExportResponse response;
                   response.set_archive(engine::WriteArchive(archive));
                   if (with_journal && archive.header().recorded())
                     response.set_next_page_token(Rest{0, archive.version().sequence()}.ToString());
                   std::move(answer)(std::move(response));
                 }));
  };
  router.Submit(request.world(), operation,
                Then<internal::OperationResult>(std::move(done), add_pack));
}

void Import(Environment& env, Router& router, const v1::ImportRequest& request,
            RequestId request_id, Callback<absl::StatusOr<v1::ImportResponse>> done) {
  std::string_view bytes = request.archive();
  absl::StatusOr<internal::Archive> archive = engine::ReadArchive(bytes);
  if (archive.ok() && archive->parcel().entities().empty()) {
    if (!request.entity().empty() || request.has_position())
      archive =
          absl::InvalidArgumentError("archive: is of a world, so it takes no entity or position");
    else if (!archive->has_header() || archive->has_parcel())
      archive = absl::InvalidArgumentError("archive: is not the first page of an export");
  }
  if (!archive.ok()) {
    std::move(done)(archive.status());
    return;
  }
  v1::PublishPackRequest pack;
  pack.mutable_files()->Swap(archive->mutable_pack());
  internal::Operation operation;
  engine::ToRecord(request_id, *operation.mutable_request_id());
  v1::Transfer& transfer = *operation.mutable_import()->mutable_transfer();
  if (archive->has_parcel())
    transfer.set_entity(request.entity().empty() ? archive->parcel().entities(0).id()
                                                 : request.entity());
  if (request.has_position()) *transfer.mutable_position() = request.position();
  *operation.mutable_import()->mutable_archive() = *std::move(archive);

  auto send = [&router, world = request.world(), operation = std::move(operation)](
                  const std::string&, auto reply) mutable {
    const std::string entity = operation.import().transfer().entity();
    router.Submit(
        world, operation,
        Then<internal::OperationResult>(
            std::move(reply), [entity](const internal::OperationResult& result, auto answer) {
              v1::ImportResponse response;
              *response.mutable_world() = result.world();
              response.set_entity(entity);
              std::move(answer)(std::move(response));
            }));
  };
  PublishExported(env, pack, Then<std::string>(std::move(done), std::move(send)));
}

}  // namespace arbiter::gateway
