/* The listening socket is the relay's own and not libwebsockets', so that the rooms' limits apply
 * to a connection before a byte of it is read. */
#include "web_door.h"

#include "web_line.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define WATCH_SECONDS 0.1
#define OTHER_FILES 64 /* Besides the connections. */
#define ACCEPTS_AT_ONCE 64
#define SOCKET_BUFFER_BYTES (64 * 1024)

struct web_door {
    relay_rooms *rooms;
    bool behind_proxy;
    struct lws_context *context;
    struct lws_vhost *vhost;
    lws_sorted_usec_list_t alarm;
    double now, next_watch;
    uint32_t line_count; /* One more than the rooms admit, so that one is always free. */
    web_line lines[];
};

static size_t size_with(uint32_t line_count)
{
    return sizeof(web_door) + line_count * sizeof(web_line);
}

static void take_connection(web_door *door, int file, struct in_addr from)
{
    web_line *line = door->lines;
    while (line->member)
        line++;
    const bool proxied = door->behind_proxy && ntohl(from.s_addr) >> 24 == IN_LOOPBACKNET;
    const relay_origin origin = proxied ? RELAY_PROXY : relay_origin_of_ipv4(from.s_addr);
    if (!web_line_admit(line, door->rooms, origin, door->now)) {
        close(file);
        return;
    }
    setsockopt(file, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(file, SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BUFFER_BYTES}, sizeof(int));
    setsockopt(file, SOL_SOCKET, SO_RCVBUF, &(int){SOCKET_BUFFER_BYTES}, sizeof(int));
    line->socket = lws_adopt_socket_vhost(door->vhost, file); /* Which closes it on failure. */
    if (line->socket)
        lws_set_opaque_user_data(line->socket, line);
    else
        web_line_release(line);
}

static int handle_listener(struct lws *socket, enum lws_callback_reasons reason, void *user,
                           void *in, size_t size)
{
    (void)user, (void)in, (void)size;
    for (int i = 0; reason == LWS_CALLBACK_RAW_RX_FILE && i < ACCEPTS_AT_ONCE; i++) {
        struct sockaddr_in from;
        const int file =
            accept(lws_get_socket_fd(socket), (struct sockaddr *)&from, &(socklen_t){sizeof from});
        if (file < 0)
            break;
        take_connection(lws_context_user(lws_get_context(socket)), file, from.sin_addr);
    }
    return 0;
}

/* A datagram only has to end the wait. */
static int handle_udp(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                      size_t size)
{
    (void)socket, (void)reason, (void)user, (void)in, (void)size;
    return 0;
}

enum {
    LINE,
    LISTENER,
    UDP
};
static const struct lws_protocols protocols[] = {
    [LINE] = {TN_RELAY_SUBPROTOCOL, web_line_handle, .rx_buffer_size = 2048},
    [LISTENER] = {"(listener)", handle_listener},
    [UDP] = {"(udp)", handle_udp},
    {0},
};

/* Without enough, a connection that cannot be accepted would wake the loop for ever. libwebsockets
 * sizes its tables by this limit, so it is also lowered. */
static tern_status set_file_limit(rlim_t needed, tern_error *error)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_max >= needed) {
        limit.rlim_cur = needed;
        if (setrlimit(RLIMIT_NOFILE, &limit) == 0)
            return TERN_OK;
    }
    return tern_error_set(error, TERN_ERROR_LIMIT,
                          "cannot have %ju files open: raise ulimit -n, or lower --connections",
                          (uintmax_t)needed);
}

/* libwebsockets closes the file in the end. */
static tern_status wait_on(web_door *door, int file, int protocol, tern_error *error)
{
    if (file >= 0 && lws_adopt_descriptor_vhost(door->vhost, LWS_ADOPT_RAW_FILE_DESC,
                                                (lws_sock_file_fd_type){.filefd = file},
                                                protocols[protocol].name, NULL))
        return TERN_OK;
    return tern_error_set(error, TERN_ERROR_UNAVAILABLE, "libwebsockets cannot wait on a socket");
}

static tern_status listen_beside(web_door *door, const tn_udp *udp, tern_error *error)
{
    const struct sockaddr_in place = {.sin_family = AF_INET,
                                      .sin_port = htons(tn_udp_port(udp)),
                                      .sin_addr = {tn_udp_local_address(udp)}};
    const int file = socket(AF_INET, SOCK_STREAM, 0);
    if (file >= 0 && !setsockopt(file, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) &&
        !fcntl(file, F_SETFL, O_NONBLOCK) &&
        !bind(file, (const struct sockaddr *)&place, sizeof place) && !listen(file, SOMAXCONN))
        return wait_on(door, file, LISTENER, error);
    tern_error_set(error, TERN_ERROR_IO, "cannot listen at TCP port %u: %s", tn_udp_port(udp),
                   strerror(errno));
    if (file >= 0)
        close(file);
    return TERN_ERROR_IO;
}

static tern_status start(web_door *door, tern_error *error)
{
    /* What it would print is mostly what strangers have sent. */
    lws_set_log_level(0, NULL);
    const struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
        .gid = -1,
        .uid = -1,
        .user = door,
    };
    door->context = lws_create_context(&info);
    door->vhost = door->context ? lws_create_vhost(door->context, &info) : NULL;
    return door->vhost
               ? TERN_OK
               : tern_error_set(error, TERN_ERROR_UNAVAILABLE, "cannot start libwebsockets");
}

web_door *web_door_open(relay_rooms *rooms, const relay_limits *limits, const tn_udp *udp,
                        bool behind_proxy, tern_error *error)
{
    web_door *door = tern_allocate(NULL, size_with(limits->connections + 1));
    if (!door) {
        tern_error_set(error, TERN_ERROR_MEMORY, "out of memory for WebSocket connections");
        return NULL;
    }
    *door = (web_door){rooms, behind_proxy, .line_count = limits->connections + 1};
    if (set_file_limit(limits->connections + OTHER_FILES, error) || start(door, error) ||
        listen_beside(door, udp, error) ||
        wait_on(door, dup((int)tn_udp_socket(udp)), UDP, error)) {
        web_door_destroy(door);
        return NULL;
    }
    return door;
}

static void ring(lws_sorted_usec_list_t *alarm)
{
    (void)alarm;
}

void web_door_destroy(web_door *door)
{
    if (!door)
        return;
    if (door->context) {
        lws_sul_cancel(&door->alarm);
        lws_context_destroy(door->context);
    }
    tern_free(NULL, door, size_with(door->line_count));
}

bool web_door_run(web_door *door, double now)
{
    door->now = now;
    if (now >= door->next_watch) {
        door->next_watch = now + WATCH_SECONDS;
        for (uint32_t i = 0; i < door->line_count; i++)
            if (door->lines[i].member)
                web_line_watch(&door->lines[i], now);
    }
    /* libwebsockets rounds a wait down to milliseconds, and spins through the rest. So the alarm
     * only bounds the wait, and is put off each time before it can ring. */
    lws_sul_schedule(door->context, 0, &door->alarm, ring,
                     (lws_usec_t)(WATCH_SECONDS * LWS_US_PER_SEC) + LWS_US_PER_MS);
    return lws_service(door->context, 0) >= 0;
}
