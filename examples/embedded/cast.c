/* Casts a spell with no service. Run it as: cast BUNDLE */
#include <arbiter.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static ArbiterBackend* backend;
static ArbiterSession session;

static int64_t now_us(void) { return (int64_t)time(NULL) * 1000000; }

static void check(ArbiterStatus status) {
  if (status == ARBITER_OK) return;
  fprintf(stderr, "%s\n", arbiter_error(backend));
  exit(1);
}

/* A game sends what it has, ticks once a frame, and reads what has come. */
static void call(const char* request) {
  const void* reply;
  size_t size;
  check(arbiter_send(backend, session, request, strlen(request)));
  check(arbiter_tick(backend, now_us(), 0));
  while (arbiter_receive(backend, session, &reply, &size) == ARBITER_OK) puts(reply);
}

#define JSON(...) #__VA_ARGS__

int main(int argc, char** argv) {
  static char bundle[1 << 20];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) return fputs("Usage: cast BUNDLE\n", stderr), 2;
  size_t size = fread(bundle, 1, sizeof bundle, file);
  fclose(file);

  backend = arbiter_create(now_us());
  check(arbiter_publish(backend, bundle, size));
  ArbiterCaller host = {.role = "admin", .subject = "host"};
  check(arbiter_open(backend, &host, ARBITER_JSON, &session));

  call(JSON({"id": 1, "createWorld": {"world": "pit", "pack": "duel"}}));
  call(JSON({"id": 2, "execute": {"world": "pit", "command": {"spawn":
      {"entity": "red", "archetype": "Mage", "position": {}}}}}));
  call(JSON({"id": 3, "execute": {"world": "pit", "command": {"activate":
      {"entity": "red", "ability": "Sprint"}}}}));
  call(JSON({"id": 4, "evaluate": {"world": "pit", "formulas": ["red.Speed"]}}));
  arbiter_destroy(backend);
  return 0;
}
