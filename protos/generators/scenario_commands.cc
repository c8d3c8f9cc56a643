// A protoc plugin that makes each command of the API a step of scenarios, so that a verb is
// declared once. From scenario_schema.proto, it writes scenario_commands.proto, which extends
// ScenarioStepDef.
//
// A step has its command's fields and comments, in the form that a designer writes:
// - A number, a length of time or a shape is a formula, a position is a list of them, and a map is
// of them.
// - A field whose comment starts with "Required." must be given. If it is the only one, and is no
//   entity, it can stand alone, as in `advance_clock: Turn`.
//
// A key or a message that ScenarioStepDef declares itself takes the place of the API's.

#include <array>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/substitute.h"
#include "google/protobuf/compiler/code_generator.h"
#include "google/protobuf/compiler/plugin.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/printer.h"
#include "google/protobuf/io/zero_copy_stream.h"

namespace arbiter {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::FileDescriptor;

constexpr auto kNotInScenarios = std::to_array<std::string_view>({"atomic", "park", "trace"});
constexpr int kFirstExtension = 1000;

constexpr std::string_view kFile = R"(edition = "2023";
package arbiter.schema.command;
import "arbiter/schema/pack_schema.proto";
import "arbiter/schema/scenario_schema.proto";
import "arbiter/schema/schema_options.proto";
import "arbiter/v1/command.proto";
option optimize_for = CODE_SIZE;
$0
extend ScenarioStepDef {
$1}
)";

std::string CommentOn(const FieldDescriptor& field) {
  google::protobuf::SourceLocation location;
  if (!field.GetSourceLocation(&location)) return "";
  std::string comment;
  for (const std::string_view line :
       absl::StrSplit(location.leading_comments, '\n', absl::SkipEmpty()))
    absl::StrAppend(&comment, "//", line, "\n");
  return comment;
}

class StepWriter {
 public:
  explicit StepWriter(const Descriptor& step) : step_(step) {}

  std::string Write(const Descriptor& command) {
    std::string keys;
    for (int i = 0; i < command.field_count(); ++i) {
      const FieldDescriptor& verb = *command.field(i);
      if (step_.FindFieldByName(verb.name()) == nullptr &&
          !absl::c_linear_search(kNotInScenarios, verb.name()))
        keys += Field(verb, kFirstExtension + verb.number());
    }
    return absl::Substitute(kFile, messages_, keys);
  }

 private:
  std::string Field(const FieldDescriptor& field, int number) {
    return absl::Substitute("$0$1 $2 = $3;\n", CommentOn(field), TypeOf(field), field.name(),
                            number);
  }

  std::string TypeOf(const FieldDescriptor& field) {
    if (field.is_map()) return "repeated NamedFormula";
    const std::string list = field.is_repeated() ? "repeated " : "";
    const Descriptor* type = field.message_type();
    if (field.enum_type() != nullptr) return absl::StrCat(list, field.enum_type()->full_name());
    if (type == nullptr)
      return list + (field.type() == FieldDescriptor::TYPE_BOOL ? "bool" : "string");
    if (type->name() == "BoolValue") return "bool";
    if (type->name() == "Position") return "repeated string";
    if (type->file()->package() == "google.protobuf" || type->name() == "Shape") return "string";
    if (const Descriptor* own = step_.FindNestedTypeByName(type->name()))
      return absl::StrCat(list, own->full_name());
    AddMessage(*type);
    return absl::StrCat(list, type->name());
  }

  void AddMessage(const Descriptor& type) {
    if (!written_.insert(&type).second) return;
    std::string body;
    std::vector<std::string_view> required;
    for (int i = 0; i < type.field_count(); ++i) {
      const FieldDescriptor& field = *type.field(i);
      body += Field(field, field.number());
      if (!CommentOn(field).starts_with("// Required.")) continue;
      required.push_back(field.name());
      absl::SubstituteAndAppend(&body, "option (yaml).required = \"$0\";\n", field.name());
    }
    if (required.size() == 1 && required[0] != "entity" && required[0] != "target")
      absl::SubstituteAndAppend(&body, "option (yaml).short = \"$0\";\n", required[0]);
    absl::SubstituteAndAppend(&messages_, "message $0 {\n$1}\n", type.name(), body);
  }

  const Descriptor& step_;
  std::set<const Descriptor*> written_;
  std::string messages_;
};

class Generator final : public google::protobuf::compiler::CodeGenerator {
 public:
  bool Generate(const FileDescriptor* file, const std::string&,
                google::protobuf::compiler::GeneratorContext* context,
                std::string*) const override {
    const std::unique_ptr<google::protobuf::io::ZeroCopyOutputStream> out(
        context->Open("arbiter/schema/scenario_commands.proto"));
    google::protobuf::io::Printer(out.get()).PrintRaw(
        StepWriter(*file->FindMessageTypeByName("ScenarioStepDef"))
            .Write(*file->pool()->FindMessageTypeByName("arbiter.v1.Command")));
    return true;
  }

  uint64_t GetSupportedFeatures() const override { return FEATURE_SUPPORTS_EDITIONS; }
  google::protobuf::Edition GetMinimumEdition() const override {
    return google::protobuf::EDITION_PROTO3;
  }
  google::protobuf::Edition GetMaximumEdition() const override {
    return google::protobuf::EDITION_2023;
  }
};

}  // namespace
}  // namespace arbiter

int main(int argc, char** argv) {
  const arbiter::Generator generator;
  return google::protobuf::compiler::PluginMain(argc, argv, &generator);
}
