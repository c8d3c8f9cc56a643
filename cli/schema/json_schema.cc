#include "cli/schema/json_schema.h"

#include <array>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "arbiter/schema/schema_options.pb.h"
#include "common/enum_names.h"
#include "engine/compiler/yaml/schema_reader.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/descriptor.pb.h"
#include "picojson/picojson.h"

namespace arbiter::cli {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using std::string_view_literals::operator""sv;
using Json = picojson::value;
using List = picojson::array;
using Object = picojson::object;

// The descriptors that are compiled into the program have no comments. These do.
constexpr std::string_view kDescriptorSet =
#include "cli/schema/descriptor_set.inc"
    ;

Json Text(std::string_view text) { return Json(std::string(text)); }

Json Texts(const auto& texts) {
  List list;
  absl::c_transform(texts, std::back_inserter(list), Text);
  return Json(list);
}

Object OfType(std::initializer_list<std::string_view> types) { return {{"type", Texts(types)}}; }

Object Either(const std::vector<Object>& forms) {
  if (forms.size() == 1) return forms.front();
  return {{"anyOf", Json(List(forms.begin(), forms.end()))}};
}

Json CommentOn(const auto& descriptor) {
  google::protobuf::SourceLocation location;
  CHECK(descriptor.GetSourceLocation(&location));
  return Text(
      absl::StripAsciiWhitespace(absl::StrReplaceAll(location.leading_comments, {{"\n", ""}})));
}

const schema::YamlForm& FormOf(const Descriptor& type) {
  return type.options().GetExtension(schema::yaml);
}

// Mirrors the cases of engine/compiler/yaml/schema_reader.cc.
class SchemaWriter {
 public:
  SchemaWriter() {
    google::protobuf::FileDescriptorSet set;
    CHECK(set.ParseFromString(kDescriptorSet));
    for (const google::protobuf::FileDescriptorProto& file : set.file())
      CHECK(pool_.BuildFile(file));
  }

  std::string Write(std::string_view title, std::string_view root) {
    Object schema = Body(*pool_.FindMessageTypeByName(root));
    schema["$schema"] = Text("http://json-schema.org/draft-07/schema#");
    schema["title"] = Text(title);
    schema["definitions"] = Json(definitions_);
    return Json(schema).serialize(/*prettify=*/true);
  }

 private:
  Object Reference(const Descriptor& type) {
    const std::string name(absl::StripPrefix(type.full_name(), "arbiter.schema."));
    if (definitions_.try_emplace(name).second) definitions_[name] = Json(Body(type));
    // Draft 7 ignores whatever is beside a $ref, such as a description.
    return {{"allOf", Json(List{Json(Object{{"$ref", Text("#/definitions/" + name)}})})}};
  }

  Object Body(const Descriptor& type) {
    const schema::YamlForm& form = FormOf(type);
    std::vector<Object> forms;
    if (form.has_short_()) forms.push_back(Field(*type.FindFieldByName(form.short_())));
    if (form.has_short_list()) forms.push_back(Field(*type.FindFieldByName(form.short_list())));
    if (form.bare_word()) forms.push_back(BareWords(type));
    if (!form.always_short() || form.has_long_with()) forms.push_back(Mapping(type));
    // Any value of a template can be a cell.
    if (form.from_rows())
      forms.push_back({{"type", Text("object")}, {"required", Texts(std::array{"from"})}});
    if (form.required().empty() && !form.one_key()) forms.push_back(OfType({"null"}));
    return Either(forms);
  }

  static Object BareWords(const Descriptor& type) {
    std::vector<std::string_view> words;
    for (int i = 0; i < type.field_count(); ++i) {
      const FieldDescriptor& field = *type.field(i);
      if (field.message_type() != nullptr && !field.is_repeated() &&
          FormOf(*field.message_type()).required().empty())
        words.push_back(field.name());
    }
    return {{"enum", Texts(words)}};
  }

  Object Mapping(const Descriptor& type) {
    const schema::YamlForm& form = FormOf(type);
    // A definition that extends another can clear a key by giving it no value.
    const bool clears = type.FindFieldByName("extends") != nullptr;
    Object properties;
    for (const FieldDescriptor* key : engine::KeysOf(type)) {
      const FieldDescriptor& field = *key;
      if (field.name() == form.key()) continue;
      Object property = clears ? Either({Field(field), OfType({"null"})}) : Field(field);
      property["description"] = CommentOn(field);
      properties[std::string(field.name())] = Json(property);
    }
    Object mapping = {{"type", Text("object")},
                      {"properties", Json(properties)},
                      {"additionalProperties", Json(false)}};
    if (!form.required().empty()) mapping["required"] = Texts(form.required());
    return mapping;
  }

  Object Field(const FieldDescriptor& field) {
    if (field.full_name() == "arbiter.schema.ScenarioDef.pack")
      return Either(
          {Value(field), Reference(*pool_.FindMessageTypeByName("arbiter.schema.PackDef"))});
    if (!field.is_repeated()) return Value(field);
    const bool keyed = field.message_type() != nullptr && FormOf(*field.message_type()).has_key();
    Object many = OfType({keyed ? "object" : "array", "null"});
    many[keyed ? "additionalProperties" : "items"] = Json(Value(field));
    return many;
  }

  Object Value(const FieldDescriptor& field) {
    switch (field.cpp_type()) {
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return Reference(*field.message_type());
      case FieldDescriptor::CPPTYPE_ENUM:
        return Choice(*field.enum_type());
      case FieldDescriptor::CPPTYPE_STRING:
        return OfType({"string", "number", "boolean"});
      case FieldDescriptor::CPPTYPE_BOOL:
        return OfType({"boolean"});
      default:
        return {{"type", Text("integer")}, {"minimum", Json(0.0)}};
    }
  }

  static Object Choice(const google::protobuf::EnumDescriptor& type) {
    List names;
    List meanings;
    for (int i = 1; i < type.value_count(); ++i) {
      names.push_back(Text(YamlName(*type.value(i))));
      meanings.push_back(CommentOn(*type.value(i)));
    }
    return {{"enum", Json(names)}, {"enumDescriptions", Json(meanings)}};
  }

  google::protobuf::DescriptorPool pool_;
  Object definitions_;
};

}  // namespace

std::string PackSchema() { return SchemaWriter().Write("Arbiter pack", "arbiter.schema.PackDef"); }

std::string ScenarioSchema() {
  return SchemaWriter().Write("Arbiter scenario", "arbiter.schema.ScenarioDef");
}

}  // namespace arbiter::cli
