// A protoc plugin that makes NAME.writer.h from NAME.proto. See protos/writer/writer.h.
//
// A scalar field `x` gets `set_x`, and so does a wrapper of one. A message gets `x()`, which
// returns its writer. A repeated field gets `add_x` in either form. A map gets `put_x(key, value)`,
// where the value of a message is a function that takes its writer.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/strings/substitute.h"
#include "google/protobuf/compiler/code_generator.h"
#include "google/protobuf/compiler/cpp/names.h"
#include "google/protobuf/compiler/plugin.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/printer.h"
#include "google/protobuf/io/zero_copy_stream.h"

namespace arbiter {
namespace {

namespace cpp = google::protobuf::compiler::cpp;
using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::FileDescriptor;

struct Scalar {
  std::string type;
  std::string_view method = "PutVarint";
  std::string_view encoded = "static_cast<uint64_t>(value)";  // It is 0 or empty for the default.
};

// Nothing for a type that no file uses, which then gets no method.
std::optional<Scalar> ScalarOf(const FieldDescriptor& field) {
  switch (field.type()) {
    case FieldDescriptor::TYPE_BOOL:
      return Scalar{"bool"};
    case FieldDescriptor::TYPE_UINT32:
    case FieldDescriptor::TYPE_UINT64:
    case FieldDescriptor::TYPE_INT32:
    case FieldDescriptor::TYPE_INT64:
      return Scalar{absl::StrCat(field.type_name(), "_t")};
    case FieldDescriptor::TYPE_ENUM:
      return Scalar{cpp::QualifiedClassName(field.enum_type())};
    case FieldDescriptor::TYPE_FIXED64:
      return Scalar{"uint64_t", "PutFixed", "value"};
    case FieldDescriptor::TYPE_DOUBLE:
      return Scalar{"double", "PutFixed", "std::bit_cast<uint64_t>(value)"};
    case FieldDescriptor::TYPE_STRING:
    case FieldDescriptor::TYPE_BYTES:
      return Scalar{"std::string_view", "PutBytes", "value"};
    default:
      return std::nullopt;
  }
}

bool IsOurs(const FileDescriptor& file) { return file.package().starts_with("arbiter."); }

std::string_view StemOf(const FileDescriptor& file) {
  return absl::StripSuffix(file.name(), ".proto");
}

std::string WriterOf(const Descriptor& type) {
  return absl::StrCat("Writer<", cpp::QualifiedClassName(&type), ">");
}

// A statement that gives `value` to `writer`.
std::string Put(std::string_view writer, const FieldDescriptor& field, const Scalar& scalar) {
  std::string put =
      absl::Substitute("$0.$1($2, $3);", writer, scalar.method, field.number(), scalar.encoded);
  if (field.has_presence() || field.is_repeated()) return put;
  return absl::Substitute("if ($0 != decltype($0){}) $1", scalar.encoded, put);
}

// Methods that name another writer are defined after every class.
class Header {
 public:
  explicit Header(const FileDescriptor& file) : file_(file) {
    for (int i = 0; i < file.message_type_count(); ++i) AddClass(*file.message_type(i));
  }

  std::string Text() const {
    std::string text = absl::Substitute(
        "// Generated from $0.proto.\n#pragma once\n#include \"$0.pb.h\"\n"
        "#include \"protos/writer/writer.h\"\n",
        StemOf(file_));
    for (int i = 0; i < file_.dependency_count(); ++i) {
      if (IsOurs(*file_.dependency(i)))
        absl::StrAppend(&text, "#include \"", StemOf(*file_.dependency(i)), ".writer.h\"\n");
    }
    return absl::StrCat(text, "namespace arbiter {\n", names_, classes_, methods_, "}\n");
  }

 private:
  void AddClass(const Descriptor& type) {
    if (type.options().map_entry()) return;
    absl::StrAppend(&names_, "template <> class ", WriterOf(type), ";\n");
    absl::StrAppend(&classes_, "template <> class ", WriterOf(type),
                    " : public MessageWriter {\n public:\n  using MessageWriter::MessageWriter;\n");
    for (int i = 0; i < type.field_count(); ++i) AddField(*type.field(i));
    classes_ += "};\n";
    for (int i = 0; i < type.nested_type_count(); ++i) AddClass(*type.nested_type(i));
  }

  void AddField(const FieldDescriptor& field) {
    const std::string name = cpp::FieldName(&field);
    const std::string setter = (field.is_repeated() ? "add_" : "set_") + name;
    const Descriptor* type = field.message_type();
    const std::string open =
        absl::StrCat("const MessageWriter inner(*this, ", field.number(), "); ");
    if (field.is_map()) {
      AddMap(field, open);
    } else if (type == nullptr) {
      if (const std::optional<Scalar> scalar = ScalarOf(field))
        AddMethod(field, "void", absl::StrCat(setter, "(", scalar->type, " value)"),
                  Put("(*this)", field, *scalar));
    } else if (type->file()->name() == "google/protobuf/wrappers.proto") {
      const Scalar scalar = ScalarOf(*type->field(0)).value();
      AddMethod(field, "void", absl::StrCat(setter, "(", scalar.type, " value)"),
                open + Put("inner", *type->field(0), scalar));
    } else if (IsOurs(*type->file())) {
      AddMethod(field, WriterOf(*type), (field.is_repeated() ? setter : name) + "()",
                absl::StrCat("return {*this, ", field.number(), "};"));
    }
  }

  void AddMap(const FieldDescriptor& field, const std::string& open) {
    const FieldDescriptor& key = *field.message_type()->map_key();
    const FieldDescriptor& value = *field.message_type()->map_value();
    const Scalar key_type = ScalarOf(key).value();
    const std::optional<Scalar> scalar = ScalarOf(value);
    const std::string writer = scalar ? "" : WriterOf(*value.message_type());
    AddMethod(
        field, "void",
        absl::Substitute("put_$0($1 key, $2 value)", cpp::FieldName(&field), key_type.type,
                         scalar ? scalar->type : "absl::FunctionRef<void(const " + writer + "&)>"),
        absl::StrCat(open, "inner.", key_type.method, "(1, key); ",
                     scalar ? Put("inner", value, *scalar) : "value(" + writer + "(inner, 2));"));
  }

  void AddMethod(const FieldDescriptor& field, std::string_view result, std::string_view signature,
                 std::string_view body) {
    absl::SubstituteAndAppend(&classes_, "  $0 $1 const;\n", result, signature);
    absl::SubstituteAndAppend(&methods_, "inline $0 $1::$2 const { $3 }\n", result,
                              WriterOf(*field.containing_type()), signature, body);
  }

  const FileDescriptor& file_;
  std::string names_;
  std::string classes_;
  std::string methods_;
};

class Generator final : public google::protobuf::compiler::CodeGenerator {
 public:
  bool Generate(const FileDescriptor* file, const std::string&,
                google::protobuf::compiler::GeneratorContext* context,
                std::string*) const override {
    const std::unique_ptr<google::protobuf::io::ZeroCopyOutputStream> out(
        context->Open(absl::StrCat(StemOf(*file), ".writer.h")));
    google::protobuf::io::Printer(out.get()).PrintRaw(Header(*file).Text());
    return true;
  }
};

}  // namespace
}  // namespace arbiter

int main(int argc, char** argv) {
  const arbiter::Generator generator;
  return google::protobuf::compiler::PluginMain(argc, argv, &generator);
}
