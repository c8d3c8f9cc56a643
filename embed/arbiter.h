/* Arbiter inside your own process: the rules, sessions and saves, with no service.
 *
 *   ArbiterBackend* backend = arbiter_create(now_us);
 *   arbiter_publish(backend, bundle, bundle_size);
 *   arbiter_open(backend, &caller, ARBITER_BINARY, &session);
 *
 *   // Each frame:
 *   arbiter_send(backend, session, request, request_size);
 *   arbiter_tick(backend, now_us, 0);
 *   while (arbiter_receive(backend, session, &message, &size) == ARBITER_OK) ...
 *
 * A session carries the messages of a gateway's: arbiter.v1.SessionRequest in, and
 * arbiter.v1.SessionResponse out. Roles, filtering and limits are a gateway's too.
 *
 * The library starts no thread, opens no socket and lets no exception out. A backend is for one
 * thread at a time, with a stack of 1 MB or more, and backends share nothing. No pointer that you
 * pass is kept. Times are in microseconds since 1970, and must be from 1971 to 2200. */

#ifndef ARBITER_EMBED_ARBITER_H_
#define ARBITER_EMBED_ARBITER_H_

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size,cppcoreguidelines-*):
 * it is C. */

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(ARBITER_EXPORTS)
#define ARBITER_API __declspec(dllexport)
#elif defined(_WIN32)
#define ARBITER_API
#else
#define ARBITER_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ArbiterBackend ArbiterBackend;
/* Never 0, and never used twice by one backend. */
typedef uint64_t ArbiterSession;

/* After any result from 1 to 99, arbiter_error says why. Those are gRPC's status codes. */
typedef int32_t ArbiterStatus;
enum {
  ARBITER_OK = 0,
  ARBITER_INVALID_ARGUMENT = 3,
  ARBITER_NOT_FOUND = 5, /* There is no such session. */
  ARBITER_RESOURCE_EXHAUSTED = 8,
  /* The backend has failed for good, as when memory runs out, and its memory cannot be freed. */
  ARBITER_INTERNAL = 13,
  ARBITER_EMPTY = 100,    /* There is no message for now. */
  ARBITER_ENDED = 101,    /* The session has ended. Its last message said why. */
  ARBITER_TOO_SMALL = 102 /* The buffer is too small. */
};

/* How a session's messages are encoded: as Protocol Buffers, or in their JSON form. */
enum { ARBITER_BINARY = 0, ARBITER_JSON = 1 };

/* Who a session is: what a token would say. You vouch for it. All text is UTF-8. */
typedef struct ArbiterCaller {
  const char* role;    /* "admin", "support", "server" or "player". */
  const char* subject; /* Who it is. Entities belong to a player by this. */
  /* The IDs of its worlds. One that ends in * is a prefix. A player needs at least one. With none,
   * any other role has them all. */
  const char* const* worlds;
  size_t world_count;
  const char* interest; /* Null, or all that its watches get: an arbiter.v1.Interest as JSON. */
} ArbiterCaller;

/* Such as "1.2.3". */
ARBITER_API const char* arbiter_version(void);

/* Returns null if the time is out of bounds, or there is no memory. */
ARBITER_API ArbiterBackend* arbiter_create(int64_t now_us);
/* Whatever has not been saved is lost. `backend` may be null. */
ARBITER_API void arbiter_destroy(ArbiterBackend* backend);

/* Why the last of the backend's calls that failed did so. It lasts until the next call. */
ARBITER_API const char* arbiter_error(const ArbiterBackend* backend);

/* Publishes a file from `arbiter bundle`, under the name that the file has. */
ARBITER_API ArbiterStatus arbiter_publish(ArbiterBackend* backend, const void* bundle, size_t size);

/* Moves time on, runs the timers that are due, and answers what has been sent. If the time has gone
 * back, the backend's goes on from where it was.
 *
 * With a `budget_us` other than 0, it stops once it has worked for so long, and leaves the rest for
 * the next tick. It never stops within a world's turn, which has up to 1,000 commands. */
ARBITER_API ArbiterStatus arbiter_tick(ArbiterBackend* backend, int64_t now_us, int64_t budget_us);

/* The session needs no `authenticate`. If it sends one, the token is not read. */
ARBITER_API ArbiterStatus arbiter_open(ArbiterBackend* backend, const ArbiterCaller* caller,
                                       int32_t encoding, ArbiterSession* session);
/* What the session has already sent still runs. */
ARBITER_API ArbiterStatus arbiter_close(ArbiterBackend* backend, ArbiterSession session);

/* Queues one message for the next tick. The bytes may come straight from another player: a faulty
 * message is answered within the session. It gives ARBITER_RESOURCE_EXHAUSTED, and queues nothing,
 * while the session has 1 MiB waiting, or 64 MiB if it is not a player's. */
ARBITER_API ArbiterStatus arbiter_send(ArbiterBackend* backend, ArbiterSession session,
                                       const void* message, size_t size);

/* Takes the session's next message. It lasts until the backend's next arbiter_receive, and is
 * followed by a zero byte. A session that falls too far behind in this is ended. */
ARBITER_API ArbiterStatus arbiter_receive(ArbiterBackend* backend, ArbiterSession session,
                                          const void** message, size_t* size);

/* Writes every world and character, with their packs and the bans. It has every command that has
 * been answered. `size` is set on ARBITER_TOO_SMALL too, so call it with a capacity of 0 first. */
ARBITER_API ArbiterStatus arbiter_save(ArbiterBackend* backend, void* buffer, size_t capacity,
                                       size_t* size);

/* Replaces the backend's state with a save, from this release or an earlier one. Every session
 * ends. Packs that you have published stay, and keep their names. A save that is damaged gives
 * ARBITER_INVALID_ARGUMENT, and changes nothing. */
ARBITER_API ArbiterStatus arbiter_load(ArbiterBackend* backend, const void* save, size_t size);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size,cppcoreguidelines-*) */

#endif /* ARBITER_EMBED_ARBITER_H_ */
