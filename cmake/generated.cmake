# Writes the generated sources, as protos/BUILD does. It sets `generated` to their folder, and
# `messages`, `zones` and `descriptors` to the files.

set(generated "${PROJECT_BINARY_DIR}/generated")
set(protos "${PROJECT_SOURCE_DIR}/protos")
set(protoc protobuf::protoc "--proto_path=${protos}" "--proto_path=${generated}")
file(MAKE_DIRECTORY "${generated}/engine/compiler/zones" "${generated}/cli/schema")

foreach(plugin writers scenario_commands)
  add_executable(arbiter_${plugin} "${protos}/generators/${plugin}.cc")
  target_link_libraries(arbiter_${plugin} PRIVATE arbiter_abseil protobuf::libprotoc protobuf::libprotobuf)
  set(${plugin} "--plugin=protoc-gen-${plugin}=$<TARGET_FILE:arbiter_${plugin}>" "--${plugin}_out=${generated}")
endforeach()
add_executable(arbiter_embed common/embed/embed.cc)

file(GLOB api CONFIGURE_DEPENDS RELATIVE "${protos}" "${protos}/arbiter/v1/*.proto" "${protos}/arbiter/internal/*.proto")
file(GLOB schemas CONFIGURE_DEPENDS RELATIVE "${protos}" "${protos}/arbiter/schema/*.proto")
file(GLOB_RECURSE inputs "${protos}/*.proto")
set(commands arbiter/schema/scenario_commands.proto)

set(messages "")
foreach(proto IN LISTS api schemas commands)
  string(REGEX REPLACE "\\.proto$" "" stem "${generated}/${proto}")
  list(APPEND messages "${stem}.pb.cc" "${stem}.pb.h")
  if(proto IN_LIST api)
    list(APPEND messages "${stem}.writer.h")
  endif()
endforeach()

add_custom_command(OUTPUT ${messages} "${generated}/schema.binpb"
  COMMAND ${protoc} ${writers} "--cpp_out=${generated}" ${api}
  COMMAND ${protoc} ${scenario_commands} arbiter/schema/scenario_schema.proto
  COMMAND ${protoc} "--cpp_out=${generated}" ${schemas} ${commands}
  COMMAND ${protoc} "--descriptor_set_out=${generated}/schema.binpb"
    --include_imports --include_source_info --retain_options ${commands}
  DEPENDS ${inputs} arbiter_writers arbiter_scenario_commands
  VERBATIM)

set(zones "${generated}/engine/compiler/zones/zones.inc")
add_custom_command(OUTPUT "${zones}"
  COMMAND arbiter_embed zones "${ARBITER_TIME_ZONES}" "${zones}"
  DEPENDS arbiter_embed "${ARBITER_TIME_ZONES}"
  VERBATIM)

set(descriptors "${generated}/cli/schema/descriptor_set.inc")
add_custom_command(OUTPUT "${descriptors}"
  COMMAND arbiter_embed bytes "${generated}/schema.binpb" "${descriptors}"
  DEPENDS arbiter_embed arbiter_objects
  VERBATIM)
