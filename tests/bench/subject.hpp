// Makes a bench_subject of a class with a constructor that takes a count, run() and result(), and
// perhaps before() and after().
#ifndef BENCH_SUBJECT_HPP
#define BENCH_SUBJECT_HPP

#include "bench/bench.h"
#include <type_traits>
#include <utility>

// The base of a class that need not have before() and after().
struct Subject {
    void before()
    {
    }

    void after()
    {
    }
};

template <class T> constexpr bench_subject subject_of(const char *idiom)
{
    const bool rests = !std::is_same_v<decltype(&T::before), decltype(&Subject::before)> ||
                       !std::is_same_v<decltype(&T::after), decltype(&Subject::after)>;
    void (*before)(void *) = [](void *self) { static_cast<T *>(self)->before(); };
    void (*after)(void *) = [](void *self) { static_cast<T *>(self)->after(); };
    return {
        idiom,
        [](size_t count) -> void * { return new T(count); },
        [](void *self) { static_cast<T *>(self)->run(); },
        [](void *self) -> uint64_t { return static_cast<T *>(self)->result(); },
        [](void *self) { delete static_cast<T *>(self); },
        rests ? before : nullptr,
        rests ? after : nullptr,
    };
}

#endif
