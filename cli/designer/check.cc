#include <iostream>
#include <string>
#include <vector>

#include "absl/status/status_macros.h"
#include "cli/designer/subcommands.h"
#include "cli/files/pack_source.h"
#include "engine/compiler/pack/inspect.h"
#include "google/protobuf/struct.pb.h"
#include "protocol/value_text.h"
#include "services/runtime/json.h"

namespace arbiter::cli {
namespace {

void List(const std::vector<engine::Diagnostic>& diagnostics, google::protobuf::ListValue& out) {
  for (const engine::Diagnostic& each : diagnostics) {
    auto& entry = *out.add_values()->mutable_struct_value()->mutable_fields();
    entry["file"].set_string_value(each.file);
    entry["line"].set_number_value(each.line);
    entry["column"].set_number_value(each.column);
    entry["message"].set_string_value(each.message);
  }
}

google::protobuf::Struct ReportOf(const PackSource& source) {
  google::protobuf::Struct report;
  auto& fields = *report.mutable_fields();
  fields["ok"].set_bool_value(source.errors.empty());
  List(source.errors, *fields["errors"].mutable_list_value());
  List(source.warnings, *fields["warnings"].mutable_list_value());
  if (source.pack == nullptr) return report;
  for (const auto& [kind, count] : engine::CountDefinitions(*source.pack))
    fields[kind].set_number_value(static_cast<double>(count));
  return report;
}

}  // namespace

Exit Check(const CheckOptions& options) {
  const PackSource source = ReadPack(options.pack, Advice::kAll);
  if (options.json) {
    ABSL_ASSIGN_OR_RETURN(const std::string text,
                          ToJson(ReportOf(source), {.add_whitespace = true}));
    std::cout << text;
  } else if (source.pack == nullptr) {
    std::cerr << source.status().message() << "\n"
              << Counted(source.errors.size(), "error") << "\n";
  } else {
    for (engine::Diagnostic warning : source.warnings) {
      warning.message.insert(0, "warning: ");
      std::cerr << warning.ToString() << "\n";
    }
    std::cout << options.pack << " is valid\n";
    for (const auto& [kind, count] : engine::CountDefinitions(*source.pack))
      std::cout << "  " << kind << ": " << count << "\n";
  }
  return source.pack == nullptr || (options.strict && !source.warnings.empty()) ? 1 : 0;
}

}  // namespace arbiter::cli
