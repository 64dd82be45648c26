#include "bench/bench.h"
void bench_report_figures(void)
{
}
void bench_report_scaling(void)
{
}
