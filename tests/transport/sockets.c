#include "sockets.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int open_socket(int type, char address[TERN_ADDRESS_SIZE])
{
    const int it = socket(AF_INET, type, 0);
    struct sockaddr_in place = place_of("127.0.0.1:0");
    socklen_t size = sizeof place;
    ck_assert_int_eq(bind(it, (struct sockaddr *)&place, size), 0);
    ck_assert_int_eq(getsockname(it, (struct sockaddr *)&place, &size), 0);
    snprintf(address, TERN_ADDRESS_SIZE, "127.0.0.1:%u", ntohs(place.sin_port));
    return it;
}

struct sockaddr_in place_of(const char *address)
{
    const uint16_t port = (uint16_t)strtoul(strchr(address, ':') + 1, NULL, 10);
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}
