// `arbiter bundle`: writes a pack as the one file that the library takes.

#include <filesystem>
#include <iostream>
#include <string>
#include <system_error>

#include "absl/status/status_macros.h"
#include "arbiter/v1/service.pb.h"
#include "cli/designer/subcommands.h"
#include "cli/files/binary_file.h"
#include "cli/files/pack_source.h"
#include "common/names.h"
#include "engine/host/sealed_file.h"

namespace arbiter::cli {

Exit Bundle(const BundleOptions& options) {
  const PackSource source = ReadPack(options.pack);
  ABSL_RETURN_IF_ERROR(source.status()).SetPrepend() << "the pack has errors\n";
  v1::PublishPackRequest request;
  request.set_name(options.name.empty() ? source.name : options.name);
  ABSL_RETURN_IF_ERROR(CheckId("--name", request.name()));
  *request.mutable_files() = source.files;

  // A build writes its bundle again and again. Any other file is left alone.
  if (std::error_code ignored;
      ReadBinaryFile(options.file).value_or("").starts_with(engine::MarkOf(engine::kBundleFile)))
    std::filesystem::remove(options.file, ignored);
  ABSL_RETURN_IF_ERROR(
      WriteNewFile(options.file, engine::Seal(engine::kBundleFile, request.SerializeAsString())));
  std::cout << "Wrote " << options.file << ", with the pack " << Quoted(request.name()) << "\n";
  return 0;
}

}  // namespace arbiter::cli
