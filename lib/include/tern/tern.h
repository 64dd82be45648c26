/** @file
 * All of libtern. */
#ifndef TERN_TERN_H
#define TERN_TERN_H

#include <tern/allocator.h>
#include <tern/api.h>
#include <tern/app.h>
#include <tern/bindings.h>
#include <tern/body.h>
#include <tern/bytes.h>
#include <tern/collider.h>
#include <tern/component.h>
#include <tern/data.h>
#include <tern/entity.h>
#include <tern/error.h>
#include <tern/field_text.h>
#include <tern/files.h>
#include <tern/handle.h>
#include <tern/hash.h>
#include <tern/input.h>
#include <tern/inspect.h>
#include <tern/math.h>
#include <tern/matrix.h>
#include <tern/message.h>
#include <tern/physics.h>
#include <tern/pool.h>
#include <tern/program.h>
#include <tern/query.h>
#include <tern/random.h>
#include <tern/reflect.h>
#include <tern/registry.h>
#include <tern/replay.h>
#include <tern/rollback.h>
#include <tern/save.h>
#include <tern/scene_file.h>
#include <tern/settings.h>
#include <tern/snapshot.h>
#include <tern/space.h>
#include <tern/state.h>
#include <tern/step.h>
#include <tern/system.h>
#include <tern/tasks.h>
#include <tern/tree.h>
#include <tern/type.h>
#include <tern/world.h>

#endif
