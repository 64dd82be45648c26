/* Parcels: long messages in pieces, one at a time each way. Each piece is answered by a receipt for
 * all that have come, and is sent again until one shows it. */
#include "net/net.h"

enum {
    PIECE_SIZE = 1024,
    LONGEST_REQUEST = 1 << 18, /* From one who is not admitted. */
    SLACK = 1 << 10            /* Around a world, in its parcel. */
};

static const double unmeasured_ping = 0.2, resend_margin = 0.05;

static uint32_t pieces_in(size_t size)
{
    return (uint32_t)((size + PIECE_SIZE - 1) / PIECE_SIZE);
}

static size_t size_of_piece(size_t total, uint32_t index)
{
    size_t left = total - (size_t)index * PIECE_SIZE;
    return left < PIECE_SIZE ? left : PIECE_SIZE;
}

void tn_parcel_next(tn_parcel *parcel)
{
    tern_bytes_free(&parcel->bytes);
    *parcel = (tn_parcel){parcel->number + 1, parcel->bytes};
}

static void move_window(tn_parcel *parcel)
{
    for (; parcel->beyond & 1; parcel->beyond >>= 1)
        parcel->sent[parcel->complete++ % TN_WINDOW] = 0;
}

void tn_parcel_send(tern_net *net, tn_link *link)
{
    tn_parcel *parcel = &link->out;
    double wait = 1.5 * (link->ping > 0 ? link->ping : unmeasured_ping) + resend_margin;
    uint32_t end = tn_least(parcel->complete + TN_WINDOW, pieces_in(parcel->bytes.size));
    for (uint32_t index = parcel->complete; index < end; index++) {
        double *sent = &parcel->sent[index % TN_WINDOW];
        if (parcel->beyond >> (index - parcel->complete) & 1 ||
            (*sent > 0 && net->time - *sent < wait))
            continue;
        *sent = net->time;
        tn_draft draft;
        tn_draft_begin(&draft, TN_PACKET_PIECE, link->peer, link->key);
        tn_write_number(&draft.out, parcel->number);
        tn_write_number(&draft.out, parcel->bytes.size);
        tn_write_number(&draft.out, index);
        tn_write_raw(&draft.out, parcel->bytes.data + (size_t)index * PIECE_SIZE,
                     size_of_piece(parcel->bytes.size, index));
        if (link->standing != TN_LINK_ADMITTED)
            tn_draft_pad(&draft);
        tn_draft_send(net, &draft, NULL);
    }
}

void tn_parcel_take_receipt(tn_link *link, tn_reader *in)
{
    tn_parcel *parcel = &link->out;
    uint32_t number = tn_read_u32(in), complete = tn_read_u32(in), beyond = tn_read_u32(in);
    if (in->failed || number != parcel->number || !parcel->bytes.size ||
        complete < parcel->complete)
        return;
    if (complete >= pieces_in(parcel->bytes.size)) {
        tn_parcel_next(parcel);
        return;
    }
    while (parcel->complete < complete) {
        parcel->sent[parcel->complete++ % TN_WINDOW] = 0;
        parcel->beyond >>= 1;
    }
    parcel->beyond |= beyond & ~1U;
}

static void send_receipt(tern_net *net, const tn_link *link, uint32_t number,
                         const tern_packet *piece)
{
    bool earlier = number < link->in.number;
    tn_draft draft;
    tn_draft_begin(&draft, TN_PACKET_RECEIPT, link->peer, link->key);
    tn_write_number(&draft.out, number);
    tn_write_number(&draft.out, earlier ? UINT32_MAX : link->in.complete);
    tn_write_number(&draft.out, earlier ? 0 : link->in.beyond);
    tn_draft_send(net, &draft,
                  link->standing == TN_LINK_ADMITTED || !tn_net_hosts(net) ? NULL : piece);
}

static size_t longest_parcel(const tern_net *net, const tn_link *link)
{
    return !tn_net_hosts(net) || tn_link_plays(link) ? net->desc.state_limit + SLACK
                                                     : LONGEST_REQUEST;
}

bool tn_parcel_take_piece(tern_net *net, tn_link *link, tn_reader *in, const tern_packet *packet)
{
    tn_parcel *parcel = &link->in;
    uint32_t number = tn_read_u32(in), size = tn_read_u32(in), index = tn_read_u32(in);
    if (in->failed || number > parcel->number || index >= pieces_in(size) ||
        tn_reader_left(in) < size_of_piece(size, index))
        return false;
    if (number == parcel->number && size > longest_parcel(net, link)) {
        if (!tn_net_hosts(net))
            tn_guest_refuse_world(net);
        return false;
    }
    /* Without memory there is no receipt, and the piece comes again. */
    if (number == parcel->number && parcel->bytes.size != size &&
        (parcel->bytes.size || !tern_bytes_extend(&parcel->bytes, size)))
        return false;
    if (number == parcel->number && index >= parcel->complete &&
        index - parcel->complete < TN_WINDOW) {
        tn_read_raw(in, parcel->bytes.data + (size_t)index * PIECE_SIZE,
                    size_of_piece(size, index));
        parcel->beyond |= 1U << (index - parcel->complete);
        move_window(parcel);
    }
    send_receipt(net, link, number, packet);
    return number == parcel->number && parcel->complete == pieces_in(size);
}
