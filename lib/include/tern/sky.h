/** @file
 * A sky and fog. Attach either to any entity: of several, the last to run is used. */
#ifndef TERN_SKY_H
#define TERN_SKY_H

#include <tern/component.h>

TERN_BEGIN_DECLS

/** The render component that draws a sky behind everything. It also lights the world from all
 * sides, in place of the dim default, and metals reflect it. */
typedef struct tern_sky {
    tern_color zenith;  /**< Straight up. Default: blue. */
    tern_color horizon; /**< Level. Default: pale blue. */
    tern_color ground;  /**< Straight down. Default: a grey brown. */
    float intensity;    /**< How strongly it lights. Default: 0.7. */
    bool hidden;        /**< It only lights, and the camera's background shows. */
    TERN_RESERVED;      /**< Zero. */
} tern_sky;

/** Describes tern_sky, as "sky". */
TERN_API extern const tern_component_def tern_sky_def;

/** The render component that fades things into a colour with their distance from the camera. */
typedef struct tern_fog {
    /** Default: that of the sky's horizon, or else the camera's background. */
    tern_color color;
    float start;   /**< Nothing nearer is changed. */
    float end;     /**< Nothing farther can be seen. Default: 100 m. */
    TERN_RESERVED; /**< Zero. */
} tern_fog;

/** Describes tern_fog, as "fog". */
TERN_API extern const tern_component_def tern_fog_def;

TERN_END_DECLS
#endif
