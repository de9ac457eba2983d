"""Programs that the benchmarks run in processes of their own, some under the last release."""
