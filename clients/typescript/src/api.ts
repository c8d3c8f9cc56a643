// Every message and enum of the gateway's API.
export * from "./gen/arbiter/v1/catalogue_pb.js";
export * from "./gen/arbiter/v1/command_pb.js";
export * from "./gen/arbiter/v1/event_pb.js";
export * from "./gen/arbiter/v1/forecast_pb.js";
export * from "./gen/arbiter/v1/history_pb.js";
export * from "./gen/arbiter/v1/outcome_pb.js";
export * from "./gen/arbiter/v1/pack_file_pb.js";
export * from "./gen/arbiter/v1/pack_outline_pb.js";
export * from "./gen/arbiter/v1/service_pb.js";
export * from "./gen/arbiter/v1/state_pb.js";
