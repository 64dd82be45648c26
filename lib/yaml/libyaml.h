/* Where libyaml needs help with files as people write them. */
#ifndef TN_YAML_LIBYAML_H
#define TN_YAML_LIBYAML_H

#include "yaml/reader.h"

#include <yaml.h>

/* Rewrites what is harmless and yet libyaml would refuse, and refuses what it would be slow on. */
bool tn_libyaml_prepare(tn_text_reader *reader, tn_source *source);

/* libyaml says what it expected. This says what the writer probably did, to go before that. */
const char *tn_libyaml_likely_cause(const tn_source *source, const yaml_parser_t *parser);

#endif
