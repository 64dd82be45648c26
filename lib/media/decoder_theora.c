/* Video decoding through libogg and libtheora. */
#include "media/decoder.h"
#include "os/os.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <theora/theoradec.h>

enum {
    READ_BYTES = 4096,
    BYTES_PER_PIXEL = 4
};

/* Sixty ticks of 1/60 s, each rounded to a float, must reach the picture at one second. */
static const double rounding_slack_frames = 1e-3;

struct tn_decoder {
    tern_allocator allocator;
    FILE *file;
    ogg_sync_state sync;
    ogg_stream_state stream;
    bool has_stream;
    th_info info;
    th_dec_ctx *theora;
    int64_t frames; /* Decoded since the start. */
    tern_image *image;
};

static bool next_page(tn_decoder *decoder, ogg_page *page)
{
    for (int found; (found = ogg_sync_pageout(&decoder->sync, page)) != 1;) {
        if (found < 0) /* It skipped damaged bytes. */
            continue;
        char *buffer = ogg_sync_buffer(&decoder->sync, READ_BYTES);
        size_t count = buffer ? fread(buffer, 1, READ_BYTES, decoder->file) : 0;
        if (count == 0 || ogg_sync_wrote(&decoder->sync, (long)count) != 0)
            return false;
    }
    return true;
}

/* The stream refuses the pages of others, such as the sound's. */
static bool next_packet(tn_decoder *decoder, ogg_packet *packet)
{
    for (int found; (found = ogg_stream_packetout(&decoder->stream, packet)) != 1;) {
        ogg_page page;
        if (found < 0 && ogg_stream_check(&decoder->stream) == 0) /* It skipped a gap. */
            continue;
        if (!next_page(decoder, &page))
            return false;
        ogg_stream_pagein(&decoder->stream, &page);
    }
    return true;
}

/* Each stream's first page comes ahead of all other pages, and says what the stream is. */
static bool find_stream(tn_decoder *decoder)
{
    static const char mark[] = "\x80theora";
    ogg_page page;
    while (next_page(decoder, &page) && ogg_page_bos(&page)) {
        if (page.body_len < (long)strlen(mark) || memcmp(page.body, mark, strlen(mark)) != 0)
            continue;
        decoder->has_stream = ogg_stream_init(&decoder->stream, ogg_page_serialno(&page)) == 0;
        return decoder->has_stream && ogg_stream_pagein(&decoder->stream, &page) == 0;
    }
    return false;
}

/* Reads the headers, and leaves `packet` at the first picture. */
static void read_headers(tn_decoder *decoder, ogg_packet *packet)
{
    th_comment comment;
    th_setup_info *setup = NULL;
    th_comment_init(&comment);
    int result = 1;
    while (result > 0 && next_packet(decoder, packet))
        result = th_decode_headerin(&decoder->info, &comment, &setup, packet);
    if (result == 0 && decoder->info.frame_width <= TERN_MAX_IMAGE_SIDE &&
        decoder->info.frame_height <= TERN_MAX_IMAGE_SIDE)
        decoder->theora = th_decode_alloc(&decoder->info, setup);
    if (setup)
        th_setup_free(setup);
    th_comment_clear(&comment);
}

static void stop(tn_decoder *decoder)
{
    if (decoder->theora)
        th_decode_free(decoder->theora);
    decoder->theora = NULL;
    th_info_clear(&decoder->info);
    if (decoder->has_stream)
        ogg_stream_clear(&decoder->stream);
    decoder->has_stream = false;
    ogg_sync_clear(&decoder->sync);
}

/* Goes to the start of the file and decodes its first picture. */
static bool start(tn_decoder *decoder)
{
    ogg_packet packet;
    decoder->frames = 1;
    ogg_sync_init(&decoder->sync);
    th_info_init(&decoder->info);
    if (fseek(decoder->file, 0, SEEK_SET) != 0 || !find_stream(decoder))
        return false;
    read_headers(decoder, &packet);
    return decoder->theora && th_decode_packetin(decoder->theora, &packet, NULL) >= 0;
}

static uint8_t to_byte(int scaled_by_256)
{
    int value = (scaled_by_256 + 128) / 256;
    return (uint8_t)(value < 0 ? 0 : value > UINT8_MAX ? UINT8_MAX : value);
}

static int sample(const th_img_plane *plane, uint32_t x, uint32_t y)
{
    return plane->data[(ptrdiff_t)y * plane->stride + x];
}

/* Theora's colours are Y'CbCr with BT.601's weights, and luma from 16 to 235. */
static void show_picture(tn_decoder *decoder)
{
    const th_info *info = &decoder->info;
    tern_image_desc size = tern_image_contents(decoder->image);
    th_ycbcr_buffer planes;
    /* The file may have been replaced since it was opened. */
    if (size.width != info->pic_width || size.height != info->pic_height ||
        th_decode_ycbcr_out(decoder->theora, planes) != 0)
        return;
    int x_shift = info->pixel_fmt != TH_PF_444, y_shift = info->pixel_fmt == TH_PF_420;
    uint8_t *pixel = tern_image_edit(decoder->image);
    for (uint32_t y = info->pic_y; y < info->pic_y + info->pic_height; y++) {
        for (uint32_t x = info->pic_x; x < info->pic_x + info->pic_width; x++) {
            int luma = 298 * (sample(&planes[0], x, y) - 16);
            int blue = sample(&planes[1], x >> x_shift, y >> y_shift) - 128;
            int red = sample(&planes[2], x >> x_shift, y >> y_shift) - 128;
            pixel[0] = to_byte(luma + 409 * red);
            pixel[1] = to_byte(luma - 100 * blue - 208 * red);
            pixel[2] = to_byte(luma + 516 * blue);
            pixel[3] = UINT8_MAX;
            pixel += BYTES_PER_PIXEL;
        }
    }
}

static tern_status open_file(tn_decoder *decoder, const char *path, tern_error *error)
{
    decoder->file = tn_file_open(path, NULL);
    if (!decoder->file)
        return tern_error_set(error, TERN_ERROR_IO, "%s", strerror(errno));
    if (!start(decoder))
        return tern_error_set(error, TERN_ERROR_FORMAT, "%s",
                              decoder->has_stream ? "it is damaged, cut short or too large"
                                                  : "it is not an Ogg file with Theora in it");
    tern_image_desc picture = {
        .width = decoder->info.pic_width, .height = decoder->info.pic_height, .dynamic = true};
    decoder->image = tern_image_create(&picture, &decoder->allocator, error);
    if (!decoder->image)
        return error->status;
    show_picture(decoder);
    return TERN_OK;
}

tn_decoder *tn_decoder_open(const char *path, const tern_allocator *allocator, tern_error *error)
{
    tn_decoder *decoder = tern_allocate(allocator, sizeof *decoder);
    if (!decoder) {
        tern_error_set(error, TERN_ERROR_MEMORY, "no memory to play %s", path);
        return NULL;
    }
    decoder->allocator = *allocator;
    if (open_file(decoder, path, error) == TERN_OK)
        return decoder;
    tern_error_set(error, error->status, "cannot play %s: %s", path, error->message);
    tn_decoder_close(decoder);
    return NULL;
}

void tn_decoder_close(tn_decoder *decoder)
{
    if (!decoder)
        return;
    stop(decoder);
    if (decoder->file)
        fclose(decoder->file);
    tern_image_release(decoder->image);
    tern_allocator allocator = decoder->allocator;
    tern_free(&allocator, decoder, sizeof *decoder);
}

tern_image *tn_decoder_image(const tn_decoder *decoder)
{
    return decoder->image;
}

bool tn_decoder_seek(tn_decoder *decoder, double seconds, double *duration)
{
    *duration = 0;
    if (!decoder->theora)
        return false;
    double rate = (double)decoder->info.fps_numerator / decoder->info.fps_denominator;
    double wanted = floor(fmax(seconds, 0) * rate + rounding_slack_frames) + 1;
    bool changed = wanted < (double)decoder->frames;
    if (changed) {
        stop(decoder);
        if (!start(decoder))
            return false;
    }
    /* A damaged packet is passed over, and the picture mends at the next key frame. */
    for (ogg_packet packet; (double)decoder->frames < wanted && next_packet(decoder, &packet);
         decoder->frames++)
        changed |= th_decode_packetin(decoder->theora, &packet, NULL) == 0;
    if (changed)
        show_picture(decoder);
    *duration = (double)decoder->frames / rate;
    return (double)decoder->frames >= wanted;
}
