// Makes a bench_subject of a class with a constructor that takes a count, run() and result().
#ifndef BENCH_SUBJECT_HPP
#define BENCH_SUBJECT_HPP

#include "bench/bench.h"

template <class T> constexpr bench_subject subject_of()
{
    return {
        [](size_t count) -> void * { return new T(count); },
        [](void *self) { static_cast<T *>(self)->run(); },
        [](void *self) -> uint64_t { return static_cast<T *>(self)->result(); },
        [](void *self) { delete static_cast<T *>(self); },
    };
}

#endif
